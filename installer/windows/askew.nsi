; The per-user installer; packages/windows.py gives the settings. Every control is a standard Windows one.
;   setup.exe [/S] [/STARTUP] [/D=FOLDER]        uninstall.exe [/S] [/PURGE]

Target amd64-unicode
Name "Askew"
OutFile "${PACKAGE}"
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true
BrandingText "Askew ${VERSION}"
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define WINDOWS "Software\Microsoft\Windows\CurrentVersion"
!define ENTRY "${WINDOWS}\Uninstall\Askew"
!define FILE_CLASS "Software\Classes\Askew.Picture"
!define PYTHONW "$INSTDIR\runtime\pythonw.exe"
!define START "-P -m askew_ui"

InstallDir "$LOCALAPPDATA\Programs\Askew"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

Var AtLogin
Var AtLoginBox

!define MUI_ICON "${HOME}/askew.ico"
!define MUI_UNICON "${HOME}/askew.ico"
Page custom ShowChoices KeepChoices
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "Askew is installed. Once it runs, press Windows+Shift+O to hear the active window."
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${START}"
!define MUI_FINISHPAGE_RUN_TEXT "&Start Askew now"
!define MUI_FINISHPAGE_SHOWREADME "$INSTDIR\askew.nvda-addon"
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Install the &add-on for NVDA"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_PAGE_CUSTOMFUNCTION_SHOW OfferAddOnOnlyWithNvda
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Askew"
VIAddVersionKey FileDescription "Askew Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!macro Fail cause
  MessageBox MB_ICONSTOP "${cause}" /SD IDOK
  SetErrorLevel 2
  Abort "${cause}"
!macroend

; Sets the error flag unless the command line has this switch.
!macro Switch name
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "${name}" $1
!macroend

; Windows cannot replace a program while it runs.
!macro EndAskew
  ${If} ${FileExists} "$INSTDIR\bin\askew.exe"
    nsExec::Exec '"$INSTDIR\bin\askew.exe" quit'
    Pop $0
    ${For} $2 1 60
      ClearErrors
      FileOpen $0 "${PYTHONW}" a
      FileOpen $1 "$INSTDIR\runtime\python.exe" a
      FileClose $0
      FileClose $1
      ${IfNot} ${Errors}
      ${OrIfNot} ${FileExists} "${PYTHONW}"
        ${Break}
      ${EndIf}
      Sleep 250
    ${Next}
    ${If} $2 > 60
      !insertmacro Fail "Askew is still running. End it, then try again."
    ${EndIf}
  ${EndIf}
!macroend

; By name, since /D may have chosen a folder that holds other things.
!macro RemoveFiles
  ${If} ${FileExists} "$INSTDIR\askew.ico"
    RMDir /r "$INSTDIR\runtime"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\bin\askew.exe"
    RMDir "$INSTDIR\bin"
    Delete "$INSTDIR\askew.nvda-addon"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\THIRD-PARTY.txt"
    Delete "$INSTDIR\askew.ico"
  ${EndIf}
!macroend

!macro EditPath action
  nsExec::Exec '"$INSTDIR\runtime\python.exe" "$INSTDIR\runtime\user_path.py" ${action} "$INSTDIR\bin"'
  Pop $0
!macroend

!macro OfferFor suffix
  WriteRegStr HKCU "Software\Classes\${suffix}\OpenWithProgids" "Askew.Picture" ""
!macroend

!macro WithdrawFor suffix
  DeleteRegValue HKCU "Software\Classes\${suffix}\OpenWithProgids" "Askew.Picture"
  DeleteRegKey /ifempty HKCU "Software\Classes\${suffix}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "Software\Classes\${suffix}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    !insertmacro Fail "Askew needs Windows 10 or later."
  ${EndIf}
  StrCpy $AtLogin ${BST_UNCHECKED}
  ReadRegStr $2 HKCU "${WINDOWS}\Run" "Askew"
  !insertmacro Switch /STARTUP
  ${IfNot} ${Errors}
  ${OrIf} $2 != ""
    StrCpy $AtLogin ${BST_CHECKED}
  ${EndIf}
FunctionEnd

Function ShowChoices
  !insertmacro MUI_HEADER_TEXT "Install Askew" "Press a key, hear the picture."
  nsDialogs::Create 1018
  Pop $0
  ${NSD_CreateLabel} 0 0 100% 48u "Askew reads the text in windows and pictures aloud, without the internet. \
    It will be installed for you alone, in $INSTDIR. Press Enter to install it."
  Pop $0
  ${NSD_CreateCheckbox} 0 56u 100% 12u "&Start Askew when I log in"
  Pop $AtLoginBox
  ${NSD_SetState} $AtLoginBox $AtLogin
  nsDialogs::Show
FunctionEnd

Function KeepChoices
  ${NSD_GetState} $AtLoginBox $AtLogin
FunctionEnd

Function OfferAddOnOnlyWithNvda
  ReadRegStr $0 HKCR ".nvda-addon" ""
  ${If} $0 == ""
    ${NSD_Uncheck} $mui.FinishPage.ShowReadme
    ShowWindow $mui.FinishPage.ShowReadme ${SW_HIDE}
  ${EndIf}
FunctionEnd

Section
  !insertmacro EndAskew
  ; A screen reader would read out each of several thousand file names.
  DetailPrint "Copying Askew."
  SetDetailsPrint none
  !insertmacro RemoveFiles
  SetOutPath "$INSTDIR"
  File /r "${HOME}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Askew.lnk" "${PYTHONW}" "${START}" "$INSTDIR\askew.ico" 0 SW_SHOWNORMAL "" \
    "Read windows and pictures aloud"

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "Askew"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\askew.ico"
  WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
  WriteRegStr HKCU "${WINDOWS}\App Paths\askew.exe" "" "$INSTDIR\bin\askew.exe"

  WriteRegStr HKCU "${FILE_CLASS}\Application" "ApplicationName" "Askew"
  WriteRegStr HKCU "${FILE_CLASS}\Application" "ApplicationIcon" "$INSTDIR\askew.ico"
  WriteRegStr HKCU "${FILE_CLASS}\DefaultIcon" "" "$INSTDIR\askew.ico"
  WriteRegStr HKCU "${FILE_CLASS}\shell\open" "FriendlyAppName" "Askew"
  WriteRegStr HKCU "${FILE_CLASS}\shell\open\command" "" '"${PYTHONW}" ${START} open "%1"'
  !define EACH OfferFor
  !include "${FILE_TYPES}"
  !insertmacro TellExplorer

  ${If} $AtLogin == ${BST_CHECKED}
    WriteRegStr HKCU "${WINDOWS}\Run" "Askew" '"${PYTHONW}" ${START}'
  ${Else}
    DeleteRegValue HKCU "${WINDOWS}\Run" "Askew"
  ${EndIf}
  !insertmacro EditPath add
  SetDetailsPrint both
  ${If} $0 != 0
    !insertmacro Fail "Askew was copied, but Windows does not let it run. A virus scanner or a policy may block it."
  ${EndIf}
SectionEnd

Section Uninstall
  !insertmacro EndAskew
  SetDetailsPrint none
  !insertmacro EditPath remove
  !define /redef EACH WithdrawFor
  !include "${FILE_TYPES}"
  DeleteRegKey HKCU "${FILE_CLASS}"
  !insertmacro TellExplorer
  DeleteRegValue HKCU "${WINDOWS}\Run" "Askew"
  DeleteRegKey HKCU "${WINDOWS}\App Paths\askew.exe"
  DeleteRegKey HKCU "${ENTRY}"
  Delete "$SMPROGRAMS\Askew.lnk"
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"

  !insertmacro Switch /PURGE
  ${If} ${Errors}
    MessageBox MB_YESNO|MB_DEFBUTTON2 "Delete your Askew settings and language packs too?" /SD IDNO IDNO keep
  ${EndIf}
  RMDir /r "$LOCALAPPDATA\askew"
  keep:
  SetDetailsPrint both
  DetailPrint "Askew is removed."
SectionEnd

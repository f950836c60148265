"""Who owns what on Windows. Users are named by their security identifier, such as "S-1-5-21-...-1001"."""

import ctypes
import functools
import os
from ctypes import byref, wintypes

_TOKEN_USER = _OWNER_INFORMATION = _SDDL_REVISION = 1
_KERNEL_OBJECT = 6
_OWN_TOKEN = wintypes.HANDLE(-4)
"""What GetCurrentProcessToken gives."""

_security = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)


@functools.cache
def user_id() -> str:
    # A TOKEN_USER begins with a pointer to the identifier, which lies further on in the same buffer.
    user = (ctypes.c_void_p * 32)()
    _check(_security.GetTokenInformation(_OWN_TOKEN, _TOKEN_USER, user, ctypes.sizeof(user), byref(wintypes.DWORD())))
    return _text_of(ctypes.c_void_p(user[0]))


def session_number() -> int:
    number = wintypes.DWORD()
    _check(_kernel.ProcessIdToSessionId(os.getpid(), byref(number)))
    return number.value


def owner_of(handle: int) -> str:
    owner, descriptor = ctypes.c_void_p(), ctypes.c_void_p()
    wanted = (_OWNER_INFORMATION, byref(owner), None, None, None, byref(descriptor))
    if code := _security.GetSecurityInfo(wintypes.HANDLE(handle), _KERNEL_OBJECT, *wanted):
        raise ctypes.WinError(code)
    try:
        return _text_of(owner)
    finally:
        _kernel.LocalFree(descriptor)


class OwnerOnly(ctypes.Structure):
    """SECURITY_ATTRIBUTES that admit this user alone. By default everybody may read a pipe."""

    _fields_ = (("length", wintypes.DWORD), ("descriptor", ctypes.c_void_p), ("inherit", wintypes.BOOL))

    def __init__(self) -> None:
        # The owner is named because an elevated process would make the Administrators group the owner.
        rules, descriptor = f"O:{user_id()}D:P(A;;GA;;;{user_id()})", ctypes.c_void_p()
        convert = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
        _check(convert(rules, _SDDL_REVISION, byref(descriptor), None))
        super().__init__(ctypes.sizeof(self), descriptor, False)


def _text_of(identifier: ctypes.c_void_p) -> str:
    text = wintypes.LPWSTR()
    _check(_security.ConvertSidToStringSidW(identifier, byref(text)))
    try:
        return str(text.value)
    finally:
        _kernel.LocalFree(text)


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())

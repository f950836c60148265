"""`python -m askew_ui`, which is how the installers start Askew."""

from askew_ui.cli import main

main()

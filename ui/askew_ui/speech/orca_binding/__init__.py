"""The code that runs inside Orca. `askew orca` copies it there, with the control channel's client beside it.

It uses only the standard library, and what Orca itself is made of.
"""

SERVICE = "org.askew.Orca1"
SERVICE_PATH = "/org/askew/Orca1"
FIRST_WITH_OWN_SERVICE = 49
LAST_WITH_SCRIPT_KEYS = 49
FIRST_WITH_EXTENSIONS = 51

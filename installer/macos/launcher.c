/* The bundle's program. It runs Python inside itself, so that macOS gives its permissions to Askew and not to Python. */

#include <Python.h>
#include <libgen.h>

static void check(PyStatus status) {
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
}

int main(int count, char **arguments) {
    char self[PATH_MAX], python[PATH_MAX + 64];
    if (!realpath(arguments[0], self)) {
        perror(arguments[0]);
        return 1;
    }
    snprintf(python, sizeof python, "%s/Resources/runtime/bin/python3", dirname(dirname(self)));

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.isolated = 1;
    config.parse_argv = 0;
    /* A new file would break the bundle's signature. */
    config.write_bytecode = 0;
    check(PyConfig_SetBytesString(&config, &config.executable, python));
    check(PyConfig_SetBytesString(&config, &config.run_module, "askew_ui"));
    check(PyConfig_SetBytesArgv(&config, count, arguments));
    check(Py_InitializeFromConfig(&config));
    PyConfig_Clear(&config);
    return Py_RunMain();
}

# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

landmarks:
  # The workspace
  selected:
    text: The user has selected an environment for this folder.
    at: ConfigurePythonEnvTool.hasAlreadyGotAWorkspaceSpecificEnvironment
    outcome: truthy
  nothing-selected:
    text: No environment is selected for this folder.
    at: ConfigurePythonEnvTool.hasAlreadyGotAWorkspaceSpecificEnvironment
    outcome: falsy
  no-venv:
    text: The folder has no `.venv` or `.conda`.
    at: doesWorkspaceHaveVenvOrCondaEnv
    outcome: falsy
  has-venv:
    text: The folder has a `.venv` or a `.conda`, perhaps both.
    at: doesWorkspaceHaveVenvOrCondaEnv
    outcome: truthy
  stable-python:
    text: A stable Python is found on the machine.
    at: CreateVirtualEnvTool.getPreferredEnvForCreation
    outcome: truthy
  no-stable-python:
    text: Python is installed, but the default locator does not count it as stable.
    at: CreateVirtualEnvTool.getPreferredEnvForCreation
    outcome: falsy
  another-path:
    text: The path is a working Python, and not the selected one.
    at: call updateActiveEnvironmentPath in setEnvironmentDirectlyByPath

  # Python Environments
  quick-venv:
    text: The venv manager creates the environment with `python -m venv`.
    at: call runPython in createWithProgress
    outcome: succeeds
  quick-venv-fails:
    text: "`python -m venv` fails."
    at: call runPython in createWithProgress
    outcome: fails
  quick-venv-stopped:
    text: The user presses Stop while `python -m venv` runs.
    at: call runPython in createWithProgress
    outcome: is-cancelled
  selects-it:
    text: The new environment becomes the selection of Python Environments.
    at: every call setEnvironments in createAnyEnvironmentCommand
  asks-for-manager:
    text: The project's manager is poetry, which cannot create. When asked, the user picks Quick Create.
    at: call showQuickPickWithButtons in pickEnvironmentManager
    outcome: truthy
  known-project:
    text: The folder is a known project.
    at: pickProjectMany
    outcome: truthy
  pip-manager:
    text: The environment's packages are managed with pip.
    at: PipPackageManager.manage
  no-uv:
    text: uv is not in use.
    at: shouldUseUv
    outcome: falsy
  pip-works:
    text: pip ends with code 0.
    at: every call runPython in managePackages (builtin/utils.ts)
    outcome: { exits: 0 }
  pip-fails:
    text: pip cannot find the package, and ends with code 1.
    at: every call runPython in managePackages (builtin/utils.ts)
    outcome: fails
  closes-package-picker:
    text: The user closes the package picker without choosing.
    at: call showQuickPickWithButtons in selectWorkspaceOrCommon
    outcome: falsy

  # The legacy backend
  legacy-venv:
    text: The venv provider creates the environment.
    at: createVenv (venvCreationProvider.ts)
    outcome: truthy
  legacy-venv-fails:
    text: The script that creates the environment fails.
    at: createVenv (venvCreationProvider.ts)
    outcome: fails
  legacy-venv-stopped:
    text: The user presses Stop while the script creates the environment.
    at: createVenv (venvCreationProvider.ts)
    outcome: is-cancelled
  legacy-selects-it:
    text: The new environment becomes the Python extension's selection.
    at: call updatePythonPath in registerCreateEnvironmentFeatures
  no-pyproject:
    text: The project has no `pyproject.toml`.
    at: call pathExists in pickPackagesToInstall
    outcome: falsy
  no-requirements:
    text: The project has no requirements file.
    at: getPipRequirementsFiles
    outcome: { is: [] }
  requirements:
    text: The project has a `requirements.txt`.
    at: getPipRequirementsFiles
    outcome: { is: [requirements.txt] }
  legacy-pip:
    text: The environment is a venv, whose installer is pip.
    at: PipInstaller.getExecutionInfo
  legacy-pip-works:
    text: pip ends with code 0.
    at: ModuleInstaller.executeCommand
    outcome: { exits: 0 }
  legacy-pip-fails:
    text: pip cannot find the package, and ends with code 1.
    at: ModuleInstaller.executeCommand
    outcome: { exits: 1 }

  # The user
  picks-existing:
    text: In the interpreter picker, the user picks one from the list.
    at: call updatePythonPath in SetInterpreterCommand.setInterpreter
  closes-interpreter-picker:
    text: The user closes the interpreter picker without choosing.
    at: call showQuickPick in SetInterpreterCommand._pickInterpreter
    outcome: { is: null }
  closes-first-picker:
    text: The user closes the picker without choosing.
    at: call showQuickPick in showCreateAndSelectEnvironmentQuickPick
    outcome: falsy

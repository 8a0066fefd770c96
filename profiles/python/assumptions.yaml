# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

assumptions:
  # The workspace
  project:
    text: The workspace is one trusted folder, and the path is not a notebook.
    code:
      read workspace.isTrusted in BaseTool.invoke: { is: true }
      read workspace.isTrusted in getEnvDetailsForResponse: { is: true }
      getToolResponseIfNotebook: { is: null }
      every read workspaceFolders in BaseInterpreterSelectorCommand.getConfigTargets: { is: [{}] }
  selected:
    text: The user has selected an environment for this folder.
    code:
      ConfigurePythonEnvTool.hasAlreadyGotAWorkspaceSpecificEnvironment: truthy
      getEnvDetailsForResponse: succeeds
  nothing-selected:
    text: No environment is selected for this folder.
    code:
      ConfigurePythonEnvTool.hasAlreadyGotAWorkspaceSpecificEnvironment: { is: null }
  no-venv:
    text: The folder has no `.venv` or `.conda`.
    code:
      doesWorkspaceHaveVenvOrCondaEnv: { is: false }
      hasVenv: { is: false }
  has-venv:
    text: The folder has a `.venv` or a `.conda`, perhaps both.
    code:
      doesWorkspaceHaveVenvOrCondaEnv: truthy
  stable-python:
    text: A stable Python is found on the machine.
    code:
      CreateVirtualEnvTool.getPreferredEnvForCreation: truthy
  native-locator:
    text: "`python.locator` is `native`. At its default, no Python counts as stable."
    code:
      shouldUseNativeLocator: { is: true }
  no-stable-python:
    text: Python is installed, but the default locator does not count it as stable.
    code:
      CreateVirtualEnvTool.getPreferredEnvForCreation: { is: null }
  valid-path:
    text: The path is a working Python, and not the selected one.
    code:
      every call resolveEnvironment in setEnvironmentDirectlyByPath: truthy
      1st call isEnvironmentPathMatch in setEnvironmentDirectlyByPath: { is: false }
      2nd call isEnvironmentPathMatch in setEnvironmentDirectlyByPath: { is: true }
      setEnvironmentDirectlyByPath: truthy
      getEnvDetailsForResponse: succeeds
  no-dependencies:
    text: The project has no requirements file and no `pyproject.toml`.
    code:
      call pathExists in pickPackagesToInstall: { is: false }
      getPipRequirementsFiles: { is: [] }
      getProjectInstallable: { is: { installables: [] } }
  requirements:
    text: The project has a `requirements.txt`, and the user ticks it when asked.
    code:
      call pathExists in pickPackagesToInstall: { is: false }
      getPipRequirementsFiles: { is: [requirements.txt] }
      pickRequirementsFiles: { is: [requirements.txt] }

  # Python Environments
  managers-started:
    text: The environment managers have finished starting.
    code:
      every read this._initialized in SysPythonManager.initialize: &started { is: { promise: null } }
      every read this._initialized in VenvManager.initialize: *started
      every read this._initialized in CondaEnvManager.initialize: *started
      every read this._initialized in PoetryManager.initialize: *started
      every read this._initialized in PipenvManager.initialize: *started
      every read this._initialized in PyEnvManager.initialize: *started
  venv-manager:
    text: The folder is a known project whose manager is venv, the default.
    code:
      every read projects.length in createAnyEnvironmentCommand: { is: 1 }
      every read projects.length in pickProjectMany: { is: 1 }
      read defaultManagers.length in createAnyEnvironmentCommand: { is: 1 }
  poetry-manager:
    text: The project's manager is poetry, which cannot create. When asked, the user picks Quick Create.
    code:
      every read projects.length in createAnyEnvironmentCommand: { is: 1 }
      every read projects.length in pickProjectMany: { is: 1 }
      read defaultManagers.length in createAnyEnvironmentCommand: { is: 0 }
      pickEnvironmentManager: { is: "QuickCreate#ms-python.python:venv" }
  with-venv:
    text: The venv manager creates, from a Python 3 that it has found, without uv.
    code:
      call manager.create in InternalEnvironmentManager.create: { servedBy: VenvManager }
      call manager.set in InternalEnvironmentManager.set: { servedBy: VenvManager }
      read globals.length in VenvManager.create: { is: 1 }
      every read this.globalEnv in VenvManager.create: { is: { version: 3.13.0 } }
      shouldProceedAfterPyprojectValidation: { is: true }
      1st read validationError in shouldProceedAfterPyprojectValidation: { is: null }
      shouldUseUv: { is: false }
  with-pip:
    text: The environment's packages are managed with pip.
    code:
      call manager.manage in InternalPackageManager.manage: { servedBy: PipPackageManager }
      call getPackageManager in PythonEnvironmentApiImpl.managePackages: truthy
      shouldUseUv: { is: false }
      call isCondaEnv in InstallPackagesTool.invokeImpl: { is: false }

  # What happens during the call
  not-stopped:
    text: The user allows what the Chat host asks, and does not stop the call.
    code:
      read token.isCancellationRequested in raceCancellationError: { is: false }
  creation-works:
    text: The environment is created without an error.
    code:
      createVenv (venvCreationProvider.ts): { is: .venv/bin/python }
      call runPython in createWithProgress: succeeds
      call pathExists in createWithProgress: { is: true }
      call resolveEnvironment in CreateVirtualEnvTool.invokeImpl: truthy
      getEnvDetailsForResponse: succeeds
  creation-fails:
    text: The process that creates the environment fails.
    code:
      createVenv (venvCreationProvider.ts): fails
      call runPython in createWithProgress: fails
  stopped-while-creating:
    text: The user presses Stop while the environment is being created.
    code:
      call executeCommand in CreateVirtualEnvTool.invokeImpl: is-cancelled
      call createVirtualEnvironment in CreateVirtualEnvTool.invokeImpl: is-cancelled
  picks-existing:
    text: In the interpreter picker, the user picks an environment from the list.
    code:
      call input.showQuickPick in SetInterpreterCommand._pickInterpreter: { is: { label: Python 3.13, path: python3.13 } }
      call resolveEnvironment in SelectPythonEnvTool.invokeImpl: truthy
      getEnvDetailsForResponse: succeeds
  closes-picker:
    text: The user closes the picker without choosing.
    code:
      call input.showQuickPick in SetInterpreterCommand._pickInterpreter: { is: null }
      call showQuickPick in showCreateAndSelectEnvironmentQuickPick: { is: null }
      call showQuickPickWithButtons in selectWorkspaceOrCommon: { is: null }
  has-environment:
    text: An environment is selected.
    code:
      call getEnvironment in InstallPackagesTool.invokeImpl: truthy
      call resolveEnvironment in InstallPackagesTool.invokeImpl: { is: { version: {} } }
  pip-works:
    text: pip ends with code 0.
    code:
      managePackages (builtin/utils.ts): { exits: 0 }
      ModuleInstaller.executeCommand: { exits: 0 }
  pip-fails:
    text: pip cannot find the package, and ends with code 1.
    code:
      managePackages (builtin/utils.ts): { exits: 1 }
      ModuleInstaller.executeCommand: { exits: 1 }

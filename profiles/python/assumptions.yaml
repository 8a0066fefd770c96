# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

assumptions:
  # The workspace
  project:
    text: The workspace is one trusted folder, the call is not about a notebook, and Pythons go by their full paths.
    code:
      read workspace.isTrusted in buildEnvironmentApi.environmentApi.resolveEnvironment: { is: true }
      call basename in buildEnvironmentApi.environmentApi.resolveEnvironment: { is: python }
      3rd read path in buildEnvironmentApi.environmentApi.resolveEnvironment: { is: /usr/bin/python }
      read workspace.isTrusted in BaseTool.invoke: { is: true }
      read workspace.isTrusted in getEnvDetailsForResponse: { is: true }
      getToolResponseIfNotebook (client/chat/utils.ts): { is: null }
      2nd read workspaceFolders in BaseInterpreterSelectorCommand.getConfigTargets: truthy
      every read workspaceFolders.length in BaseInterpreterSelectorCommand.getConfigTargets: { is: 1 }
      checkUri: succeeds
      read workspaceFolders.length in SelectPythonEnvTool.prepareInvocationImpl: { is: 1 }
  selected:
    text: The user has selected an environment for this folder.
    code:
      ConfigurePythonEnvTool.hasAlreadyGotAWorkspaceSpecificEnvironment: truthy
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
    text: A stable Python, 3.13.0, is found on the machine.
    code:
      getDisplayVersion (client/chat/utils.ts): { is: 3.13.0 }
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
      1st read item.label in pickRequirementsFiles: { is: null }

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
  no-uv:
    text: uv is not in use.
    code:
      call includes in shouldUseUv: { is: false }
      read alwaysUseUv in shouldUseUv: { is: false }
      shouldUseUv: { is: false }
  venv-manager:
    text: The folder is a known project whose manager is venv, the default.
    code:
      every read projects.length in createAnyEnvironmentCommand: { is: 1 }
      every read projects.length in pickProjectMany: { is: 1 }
      read defaultManagers.length in createAnyEnvironmentCommand: { is: 1 }
  poetry-manager:
    text: The project's manager is poetry, which cannot create. When asked, the user picks Quick Create.
    code:
      1st read managers.length in pickEnvironmentManager: { is: 3 }
      every read projects.length in createAnyEnvironmentCommand: { is: 1 }
      every read projects.length in pickProjectMany: { is: 1 }
      read defaultManagers.length in createAnyEnvironmentCommand: { is: 0 }
      pickEnvironmentManager: { is: "QuickCreate#ms-python.python:venv" }
  with-venv:
    text: The venv manager creates, from a Python 3 that it has found.
    code:
      1st read projects in getProjectInstallable: truthy
      2nd call manager.create in createAnyEnvironmentCommand: { servedBy: VenvManager }
      3rd call setEnvironments in createAnyEnvironmentCommand: { servedBy: VenvManager }
      1st read selected in createAnyEnvironmentCommand: truthy
      read selected.length in createAnyEnvironmentCommand: { is: 1 }
      8th read manager in createAnyEnvironmentCommand: truthy
      1st read uri in VenvManager.create: truthy
      read globals.length in VenvManager.create: { is: 1 }
      every read this.globalEnv in VenvManager.create: truthy
      every call globalEnv.version.startsWith in VenvManager.create: { is: true }
      1st read validationError in shouldProceedAfterPyprojectValidation: { is: null }
      1st read run.executable in createWithProgress: truthy
  with-pip:
    text: The environment's packages are managed with pip.
    code:
      call manager.manage in PythonEnvironmentApiImpl.managePackages: { servedBy: PipPackageManager }
      call getPackageManager in PythonEnvironmentApiImpl.managePackages: truthy
      call version.startsWith in managePackages (builtin/utils.ts): { is: false }
      read uninstall.length in managePackages (builtin/utils.ts): { is: 0 }

  # The legacy backend
  legacy-venv:
    text: The venv provider creates, with its own progress hidden, as the tool asks.
    code:
      1st read provider in createVirtualEnvironment: truthy
      every read selectedProvider in handleCreateEnvironmentCommand: truthy
      shouldDisplayEnvCreationProgress: { is: false }
      call providers.find in showCreateEnvironmentQuickPick: truthy
  legacy-pip:
    text: The environment is a venv whose pip is started as a process.
    code:
      call isCondaEnv in InstallPackagesTool.invokeImpl: { is: false }
      call getAll in InstallPackagesTool.invokeImpl: succeeds
      call installers.find in InstallPackagesTool.invokeImpl: truthy
      call isSupported in InstallPackagesTool.invokeImpl: succeeds
      call installModule in InstallPackagesTool.invokeImpl: { servedBy: PipInstaller }
      call getExecutionInfo in ModuleInstaller.installModule: { is: { moduleName: pip, args: [install, -U] } }
      call getSettings in ModuleInstaller.installModule: succeeds
      call getActiveInterpreter in ModuleInstaller.installModule: { is: { path: .venv/bin/python, envType: Venv } }
      call processServiceFactory.create in ModuleInstaller.executeCommand: succeeds
      every call isResource in ModuleInstaller.installModule: { is: true }
      call processInstallArgs in ModuleInstaller.installModule: succeeds

  # What happens during the call
  not-stopped:
    text: The user allows what the Chat host asks, and does not stop the call.
    code:
      read token.isCancellationRequested in raceCancellationError (client/chat/utils.ts): { is: false }
  no-other-error:
    text: Nothing else throws.
    code:
      ConfigurePythonEnvTool.invokeImpl: succeeds
      CreateVirtualEnvTool.invokeImpl: succeeds
      InstallPackagesTool.invokeImpl: succeeds
      call installModule in InstallPackagesTool.invokeImpl: succeeds
      getEnvDetailsForResponse: succeeds
      every read environment.version in getEnvDetailsForResponse: truthy
      2nd read environment in getEnvDetailsForResponse: truthy
  creation-works:
    text: The environment is created without an error.
    code:
      2nd call manager.create in createAnyEnvironmentCommand: truthy
      1st read e.path in registerCreateEnvironmentFeatures: truthy
      read selectEnvironment in registerCreateEnvironmentFeatures: { is: true }
      call resolve in createWithProgress: succeeds
      call getPythonInfo in createWithProgress: succeeds
      call createPythonEnvironmentItem in createWithProgress: succeeds
      createVenv (venvCreationProvider.ts): { is: .venv/bin/python }
      call runPython in createWithProgress: succeeds
      call pathExists in createWithProgress: { is: true }
      1st read result.environment in VenvManager.create: truthy
      2nd read result.environment in VenvManager.create: truthy
      1st read createdEnvPath in CreateVirtualEnvTool.invokeImpl: truthy
      read elapsedTime in CreateVirtualEnvTool.invokeImpl: { is: 0 }
      call resolveEnvironment in CreateVirtualEnvTool.invokeImpl: truthy
      1st read result in fireExitedEvent: truthy
  creation-fails:
    text: The process that creates the environment fails.
    code:
      1st read e.path in registerCreateEnvironmentFeatures: { is: null }
      createVenv (venvCreationProvider.ts): fails
      call runPython in createWithProgress: fails
      1st read envCreationErr in VenvManager.create: truthy
  stopped-while-creating:
    text: The user presses Stop while the environment is being created.
    code:
      call runPython in createWithProgress: is-cancelled
      createVenv (venvCreationProvider.ts): is-cancelled
  picks-existing:
    text: In the interpreter picker, the user picks a venv from the list.
    code:
      every read interpreterState.path in SetInterpreterCommand.setInterpreter: truthy
      1st read pythonEnv in setInterpreterLegacy: truthy
      call input.showQuickPick in SetInterpreterCommand._pickInterpreter: { is: { label: Python 3.13, path: python3.13 } }
      read manualEntrySuggestion.label in SetInterpreterCommand._pickInterpreter: &another { is: another item }
      read createEnvironmentSuggestion.label in SetInterpreterCommand._pickInterpreter: *another
      read noPythonInstalled.label in SetInterpreterCommand._pickInterpreter: *another
      read tipToReloadWindow.label in SetInterpreterCommand._pickInterpreter: *another
      call resolveEnvironment in SelectPythonEnvTool.invokeImpl: truthy
      call setEnvironment in setInterpreterLegacy: { servedBy: VenvManager }
  closes-picker:
    text: The user closes the picker without choosing.
    code:
      1st read common.length in selectWorkspaceOrCommon: { is: 1 }
      2nd read items.length in selectWorkspaceOrCommon: { is: 2 }
      call input.showQuickPick in SetInterpreterCommand._pickInterpreter: { is: null }
      call showQuickPick in showCreateAndSelectEnvironmentQuickPick: { is: null }
      call showQuickPickWithButtons in selectWorkspaceOrCommon: { is: null }
  has-environment:
    text: The environment `.venv` is selected.
    code:
      getEnvDisplayName (client/chat/utils.ts): { is: .venv }
      call resolveEnvironment in InstallPackagesTool.invokeImpl: succeeds
      call getEnvTypeForTelemetry in InstallPackagesTool.invokeImpl: succeeds
      call getActiveEnvironmentPath in InstallPackagesTool.invokeImpl: succeeds
      2nd call raceCancellationError in InstallPackagesTool.invokeImpl: { is: { version: {} } }
      call getEnvironment in InstallPackagesTool.invokeImpl: truthy
  pip-works:
    text: pip ends with code 0, and nothing around it throws.
    code:
      call managePackages in PipPackageManager.manage: succeeds
      call updatePackagesAndNotify in PipPackageManager.manage: succeeds
      managePackages (builtin/utils.ts): { exits: 0 }
      ModuleInstaller.executeCommand: { exits: 0 }
  pip-fails:
    text: pip cannot find the package, and ends with code 1.
    code:
      2nd call runPython in managePackages (builtin/utils.ts): fails
      ModuleInstaller.executeCommand: { exits: 1 }
      read install.length in managePackages (builtin/utils.ts): { is: 1 }
      1st read options.install in managePackages (builtin/utils.ts): truthy

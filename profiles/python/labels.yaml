# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

labels:
  # Tests
  useEnvExtension: { text: Python Environments is enabled, otherwise: Python Environments is not enabled }
  CreateVirtualEnvTool.shouldCreateNewVirtualEnv:
    text: a venv can be created automatically
    otherwise: no venv can be created automatically
  isCancellationError (client/chat/utils.ts): { text: that is a cancellation, otherwise: that is no cancellation }
  hasVenv: { text: the folder has a .venv, otherwise: the folder has no .venv }
  every read notebookResponse in ConfigurePythonEnvTool.invokeImpl: &notebook
    text: the path is a notebook
    otherwise: the path is not a notebook
  every read notebookResponse in InstallPackagesTool.invokeImpl: *notebook
  every read notebookResponse in GetEnvironmentInfoTool.invokeImpl: *notebook
  every read notebookResponse in GetExecutableTool.invokeImpl: *notebook
  every read workspaceSpecificEnv in ConfigurePythonEnvTool.invokeImpl:
    text: an environment is already selected
    otherwise: no environment is selected
  every read info in CreateVirtualEnvTool.invokeImpl:
    text: there is a folder and a stable Python
    otherwise: there is no folder or no stable Python
  every read createdEnvPath in CreateVirtualEnvTool.invokeImpl:
    text: an environment was created
    otherwise: nothing was created
  every read hasVenvOrCondaEnvInWorkspaceFolder in SelectPythonEnvTool.invokeImpl:
    text: the folder has a .venv or .conda
    otherwise: the folder has no .venv or .conda
  every read this.collection in SysPythonManager.initialize: &found
    text: a Python was found
    otherwise: no Python was found
  every read globals in VenvManager.create: *found
  every read dontAsk in promptInstallPythonViaUvDetailed:
    text: the user has turned the offer off
    otherwise: the user has not turned the offer off
  every read projects in createAnyEnvironmentCommand:
    text: a Python project is known
    otherwise: no Python project is known
  call find in selectFromCommonPackagesToInstall:
    text: the user presses the button Edit arguments
    otherwise: the user does not press Edit arguments
  every read validationError in shouldProceedAfterPyprojectValidation:
    text: pyproject.toml is invalid
    otherwise: pyproject.toml is valid
  every read install in shouldProceedAfterPyprojectValidation: &named
    text: there is something to install
    otherwise: there is nothing to install
  every read toInstall in PipPackageManager.manage: *named
  every read toInstall in CondaPackageManager.manage: *named
  every read toInstall in PoetryPackageManager.manage: *named
  every read toUninstall in PipPackageManager.manage: &removed
    text: there is something to remove
    otherwise: there is nothing to remove
  every read toUninstall in CondaPackageManager.manage: *removed
  every read toUninstall in PoetryPackageManager.manage: *removed
  hasPrefixCondaEnv: { text: the folder has a .conda, otherwise: the folder has no .conda }

  # The Python extension
  call hasAlreadyGotAWorkspaceSpecificEnvironment in ConfigurePythonEnvTool.invokeImpl: Look for an environment that the user has selected
  call shouldCreateNewVirtualEnv in ConfigurePythonEnvTool.invokeImpl: Look for a folder with no .venv, and a stable Python
  call resolveEnvironment with pythonPath in setEnvironmentDirectlyByPath: Check that the path is a Python
  call updateActiveEnvironmentPath in setEnvironmentDirectlyByPath: Make it the Python extension's selection
  getEnvironmentDetails: Describe the Python extension's selection
  call executeCommand in CreateVirtualEnvTool.invokeImpl: Quick-create an environment and select it
  call raceTimeout in CreateVirtualEnvTool.invokeImpl: Wait up to 5 s for its own selection to change
  createVenv (venvCreationProvider.ts): Run the script that creates .venv
  call updatePythonPath in registerCreateEnvironmentFeatures: Make it the Python extension's selection
  call updatePythonPath in SetInterpreterCommand.setInterpreter: Make it the Python extension's selection
  call resolveEnvironment in CreateVirtualEnvTool.invokeImpl: Look the new environment up
  call resolveEnvironment with envPath in setEnvironmentDirectlyByPath: Read the selection back
  call resolveEnvironment in SelectPythonEnvTool.invokeImpl: Read the selection back
  call resolveEnvironment in InstallPackagesTool.invokeImpl: Get the Python extension's selection
  call getEnvDisplayName in InstallPackagesTool.prepareInvocationImpl: Name the Python extension's selection
  call resolveEnvironment in setInterpreterLegacy: Look the environment up
  call isSupported in InstallPackagesTool.invokeImpl: Check that the installer is there
  call setEnvironment in setInterpreterLegacy: Make it the selection of Python Environments
  call getEnvironment in InstallPackagesTool.invokeImpl: Get the selection of Python Environments
  call managePackages in InstallPackagesTool.invokeImpl: Install the packages there
  call installModule in InstallPackagesTool.invokeImpl: Install each package in turn
  call getActiveInterpreter in ModuleInstaller.installModule: Get the selected interpreter
  call processServiceFactory.create in ModuleInstaller.executeCommand: Read the project's environment variables
  call exec in ModuleInstaller.executeCommand: Run the installer
  call getPreferredEnvForCreation in CreateVirtualEnvTool.prepareInvocationImpl: Choose the newest stable Python
  call showErrorMessageWithLogs in VenvCreationProvider.createEnvironment: Show that creation failed
  call executeCommand in SelectPythonEnvTool.invokeImpl: Run its Select Interpreter command
  getPythonPackagesResponse: List the installed packages

  # Python Environments
  every call setEnvironments in createAnyEnvironmentCommand: Make it the selection of Python Environments
  call runUV in createWithProgress: Create .venv with uv
  call runPython in createWithProgress: Create .venv
  call managePackages in createWithProgress: Install the project's dependencies and the packages asked for
  managePackages (builtin/utils.ts): Run pip or uv
  call updatePackagesAndNotify in PipPackageManager.manage: Refresh its list of packages
  call showErrorMessage with envCreationErr in VenvManager.create: Show why creation failed
  call refreshPipPackages in getWorkspacePackagesToInstall: List the installed packages

# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

derivedGaps:
  manager-picker:
    rule: blocks-on-ui
    at: pickEnvironmentManager
    tool: create_virtual_environment
    title: Automatic creation waits for a person to choose an environment manager
  requirements-picker:
    rule: blocks-on-ui
    at: pickRequirementsFiles
    title: Automatic creation waits for a person to choose among requirements files
  create-or-select:
    rule: blocks-on-ui
    at: call showQuickPick in showCreateAndSelectEnvironmentQuickPick
    title: The call waits for a person to choose between creating and selecting, and then on a wizard
  interpreter-picker:
    rule: blocks-on-ui
    at: SetInterpreterCommand._pickInterpreter
    title: The call waits for a person to choose an interpreter
  package-picker: { rule: blocks-on-ui, at: selectFromCommonPackagesToInstall, tool: install_python_packages }
  failure-as-cancel: { rule: failure-as-cancellation, at: CreateVirtualEnvTool.invokeImpl }
  error-as-result:
    rule: failure-as-result
    at: InstallPackagesTool.invokeImpl
    title: An error during installation comes back as an ordinary result
  pip-exit-code:
    rule: ignored-exit-code
    at: ModuleInstaller.executeCommand
    title: A failed pip or conda run is reported as installed
  unchecked-installer:
    rule: promise-as-condition
    at: InstallPackagesTool.invokeImpl
    title: The check that the installer is there can never fail
  packages-ignored:
    rule: unused-input
    tool: create_virtual_environment
    title: The packages asked for at creation are ignored
  package-failure-dropped:
    rule: swallowed-error
    at: call managePackages in createWithProgress
    title: When packages fail to install in a new venv, the agent is not told
  selection-not-stored:
    rule: swallowed-error
    at: PythonPathUpdaterService.updatePythonPath
    title: When the selection cannot be stored, the agent is not told
  selection-timeout:
    rule: unchecked-timeout
    at: CreateVirtualEnvTool.invokeImpl
    title: Creation succeeds even if the new environment is never selected
  creation-goes-on:
    rule: cancellation-not-forwarded
    at: call executeCommand in CreateVirtualEnvTool.invokeImpl
    title: Stop does not end a creation by Python Environments
  legacy-creation-goes-on:
    rule: cancellation-not-forwarded
    at: call createVirtualEnvironment in CreateVirtualEnvTool.invokeImpl
    title: Stop does not end a legacy creation
  offer-of-python:
    rule: blocks-on-ui
    at: promptInstallPythonViaUvDetailed
    tool: get_python_executable_details
    title: Where no Python is found, the call waits on an offer to install one
  no-base-as-cancel:
    rule: failure-as-cancellation
    at: every read info in CreateVirtualEnvTool.invokeImpl
    title: Finding no Python or folder to create with is reported as the user cancelling
  not-created-as-cancel:
    rule: failure-as-cancellation
    at: every read createdEnvPath in CreateVirtualEnvTool.invokeImpl
    title: A failed creation is reported as the user cancelling
  not-found-as-cancel:
    rule: failure-as-cancellation
    at: every read env in CreateVirtualEnvTool.invokeImpl
    title: A new environment that cannot be looked up is reported as the user cancelling
  venv-cause-dropped:
    rule: swallowed-error
    at: call runPython in createWithProgress
    title: When a venv cannot be created, the agent is not told why
  conda-cause-dropped:
    rule: swallowed-error
    at: quickCreateConda
    title: When a conda environment cannot be created, the agent is not told why
  picker-stays:
    rule: cancellation-not-forwarded
    at: call executeCommand in SelectPythonEnvTool.invokeImpl
    title: Stop does not close the interpreter picker
  wizard-goes-on:
    rule: cancellation-not-forwarded
    at: call showCreateAndSelectEnvironmentQuickPick in SelectPythonEnvTool.invokeImpl
    title: Stop does not end the wizard that creates or selects
  wizard-timeout:
    rule: unchecked-timeout
    at: showCreateAndSelectEnvironmentQuickPick
    title: The creation wizard succeeds even if the new environment is never selected
  poetry-package-box:
    rule: blocks-on-ui
    at: PoetryPackageManager.manage
    title: With poetry, an empty list waits for a person to type package names
  invalid-pyproject:
    rule: blocks-on-ui
    at: shouldProceedAfterPyprojectValidation
    title: An invalid `pyproject.toml` makes the call wait on a notification
  package-source-picker:
    rule: blocks-on-ui
    at: selectWorkspaceOrCommon
    title: The call waits for a person to choose between the project's dependencies and common packages
  pixi-check:
    rule: promise-as-condition
    at: isPixiEnvironment
    title: The second test for a pixi environment is never made

curatedGaps:
  reply-describes-old:
    title: After creating an environment, the reply describes the old one
    severity: high
    experience: >-
      Python Environments creates the environment and selects it in its own store. The reply is built from the Python
      extension's selection, which the call never changed. The agent reads "configured", with the command of the old
      interpreter, and runs its code there.
    states: [enabled]
    code:
      - call getEnvDetailsForResponse in CreateVirtualEnvTool.invokeImpl
      - call getEnvironmentDetails in getEnvDetailsForResponse
      - call getActiveEnvironmentPath in getEnvironmentDetails
      - every call setEnvironments in createAnyEnvironmentCommand
  path-misses-install:
    title: "`pythonPath` selects one environment, and packages go into another"
    severity: high
    experience: >-
      `pythonPath` is stored only by the Python extension, and installation asks Python Environments which environment
      is selected. The user approves an install into the first, it happens in the second, and the agent's import then
      fails. The environment details mix the two in the same way: the interpreter of one, the packages of the other.
    states: [enabled]
    tools: [configure_python_environment, install_python_packages, get_python_environment_details]
    code:
      - call updateActiveEnvironmentPath in setEnvironmentDirectlyByPath
      - call getEnvironment in InstallPackagesTool.invokeImpl
      - call getEnvDisplayName in InstallPackagesTool.prepareInvocationImpl
      - call getEnvironment in GetEnvironmentInfoTool.invokeImpl
  missing-manager-hang:
    title: A missing poetry executable hangs the call, with nothing to answer
    severity: high
    experience: >-
      Where poetry is the default manager and is not installed, its start-up asks every manager to refresh. That refresh
      waits for the same start-up to finish, so neither ends, and the error message that would explain it is never
      shown. The conda, pipenv and pyenv managers start in the same way.
    states: [enabled]
    code:
      - call refreshEnvironments in notifyMissingManagerIfDefault
      - call notifyMissingManagerIfDefault in PoetryManager.initialize
      - call getEnvironments in InternalEnvironmentManager.refresh
      - call initialize in PoetryManager.getEnvironments
  nothing-is-stable:
    title: With the default locator, a final release does not count as stable, so nothing is created
    severity: medium
    experience: >-
      Creation is offered only where a stable Python is installed. The default locator (`python.locator` is `js`) gives
      a final release the tag `final`, and any tag counts as a pre-release. So a call in a new project ends in a picker,
      unless some interpreter's version is known only in part, as that of a pyenv shim can be.
    states: [disabled, unavailable]
    tools: [configure_python_environment, create_virtual_environment]
    code:
      - call isStableVersion in CreateVirtualEnvTool.getPreferredEnvForCreation
      - isStableVersion
      - toSemverLikeVersion
  version-not-passed:
    title: The Python version that the user approves is not passed on
    severity: medium
    experience: >-
      The approval names the version that the Python extension chose. The request to Python Environments names none, so
      that extension chooses again, and the environment can have another version than the one approved.
    states: [enabled]
    tools: [configure_python_environment, create_virtual_environment]
    code:
      - call getDisplayVersion in CreateVirtualEnvTool.prepareInvocationImpl
      - call executeCommand in CreateVirtualEnvTool.invokeImpl
  dismissed-install:
    title: Dismissing the package picker is reported as an installation
    severity: medium
    experience: >-
      The schema allows an empty `packageList`, which Python Environments takes as a request to ask the user. If the user
      closes that picker, nothing is installed, and the agent reads "Successfully installed packages". The legacy route shows no picker,
      and gives the same reply for an empty list.
    states: [enabled]
    tools: [install_python_packages]
    code:
      - call getWorkspacePackagesToInstall in PipPackageManager.manage
      - call managePackages in InstallPackagesTool.invokeImpl
      - every call packageList.join in InstallPackagesTool.invokeImpl
  refusal-as-success:
    title: A call that did nothing comes back as a success
    severity: medium
    experience: >-
      A dismissed picker, an untrusted workspace, a notebook, and an install with no environment selected each give an
      ordinary result. Only its English text tells the agent, or a calling extension, that nothing was done.
    tools:
      - configure_python_environment
      - create_virtual_environment
      - selectEnvironment
      - install_python_packages
      - get_python_environment_details
      - get_python_executable_details
    code:
      - call LanguageModelToolResult in SelectPythonEnvTool.invokeImpl
      - call LanguageModelToolResult in BaseTool.invoke
      - getToolResponseIfNotebook
      - call LanguageModelToolResult with "Packages not installed" in InstallPackagesTool.invokeImpl
  skip-as-creation:
    title: Skipping the approval to create is counted as a creation
    severity: medium
    experience: >-
      The Chat host answers Skip with an ordinary result, where the tool expects a cancellation.
      `configure_python_environment` records that an environment was created and hands that result on. Nothing exists,
      and the picker that was meant to follow a "no" does not open.
    tools: [configure_python_environment]
    code:
      - call invokeTool with CreateVirtualEnvTool in ConfigurePythonEnvTool.invokeImpl
  folder-not-passed:
    title: The interpreter picker is not told which folder the agent meant
    severity: low
    experience: >-
      In a workspace with several folders the user is asked for one, although the agent named it. If the user picks
      another, the selection changes there, and the reply describes the agent's folder as configured.
    tools: [configure_python_environment, selectEnvironment]
    code:
      - call showQuickPick in BaseInterpreterSelectorCommand.getConfigTargets
      - call executeCommand in SelectPythonEnvTool.invokeImpl
  pip-goes-on:
    title: Stop does not end a legacy installation
    severity: low
    experience: >-
      The installer is given the cancellation token and does not hand it to the process. After Stop, pip finishes the
      current package and goes on to the rest of the list.
    states: [disabled, unavailable]
    tools: [install_python_packages]
    code:
      - read token in ModuleInstaller.executeCommand
      - call exec in ModuleInstaller.executeCommand
      - call installModule in InstallPackagesTool.invokeImpl

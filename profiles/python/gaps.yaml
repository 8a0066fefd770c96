# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

derivedGaps:
  manager-picker: { rule: blocks-on-ui, at: pickEnvironmentManager, tool: create_virtual_environment }
  requirements-picker: { rule: blocks-on-ui, at: pickRequirementsFiles }
  create-or-select: { rule: blocks-on-ui, at: call showQuickPick in showCreateAndSelectEnvironmentQuickPick }
  interpreter-picker: { rule: blocks-on-ui, at: SetInterpreterCommand._pickInterpreter }
  package-picker: { rule: blocks-on-ui, at: selectFromCommonPackagesToInstall, tool: install_python_packages }
  failure-as-cancel: { rule: failure-as-cancellation, at: CreateVirtualEnvTool.invokeImpl }
  error-as-result: { rule: failure-as-result, at: InstallPackagesTool.invokeImpl }
  pip-exit-code: { rule: ignored-exit-code, at: ModuleInstaller.executeCommand }
  unchecked-installer: { rule: promise-as-condition, at: InstallPackagesTool.invokeImpl }
  packages-ignored: { rule: unused-input, tool: create_virtual_environment }
  package-failure-dropped: { rule: swallowed-error, at: call managePackages in createWithProgress }
  selection-not-stored: { rule: swallowed-error, at: PythonPathUpdaterService.updatePythonPath }
  selection-timeout: { rule: unchecked-timeout, at: CreateVirtualEnvTool.invokeImpl }
  creation-goes-on: { rule: cancellation-not-forwarded, at: call executeCommand in CreateVirtualEnvTool.invokeImpl }
  legacy-creation-goes-on:
    rule: cancellation-not-forwarded
    at: call createVirtualEnvironment in CreateVirtualEnvTool.invokeImpl
  offer-of-python: { rule: blocks-on-ui, at: promptInstallPythonViaUvDetailed }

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
      - 3rd call setEnvironments in createAnyEnvironmentCommand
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
    title: With the default locator, nothing is ever created automatically
    severity: medium
    experience: >-
      Creation is offered only where a stable Python is installed. The default locator (`python.locator` is `js`) gives
      a final release the tag `final`, and any tag counts as a pre-release. So none is found, and a call in a new project
      always ends in a picker.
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
      closes that picker, nothing is installed, and the agent reads "Successfully installed packages".
    states: [enabled]
    tools: [install_python_packages]
    code:
      - call getWorkspacePackagesToInstall in PipPackageManager.manage
      - 1st call LanguageModelToolResult in InstallPackagesTool.invokeImpl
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
      - 2nd call LanguageModelToolResult in InstallPackagesTool.invokeImpl
  skip-as-creation:
    title: Skipping the approval to create is counted as a creation
    severity: medium
    experience: >-
      The Chat host answers Skip with an ordinary result, where the tool expects a cancellation.
      `configure_python_environment` records that an environment was created and hands that result on. Nothing exists,
      and the picker that was meant to follow a "no" does not open.
    tools: [configure_python_environment]
    code:
      - read result in ConfigurePythonEnvTool.invokeImpl
      - 1st call invokeTool in ConfigurePythonEnvTool.invokeImpl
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

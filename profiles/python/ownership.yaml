# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

behaviours:
  - name: Turn the agent's request into a plan
    code: [ConfigurePythonEnvTool.invokeImpl]
    should: agent
    why:
      text: >-
        Today the tool chooses between reuse, creation and a picker by rules that the agent can neither see nor steer.
        The agent knows the task, so it should state what it needs, and the tool should only meet or refuse that.
      scenarios: [backends]
  - name: Choose the backend
    code: [useEnvExtension]
    should: python
    why: It is the one extension that is there in every state. Its results should name the backend that it chose.
  - name: Find Pythons, and say what can be created
    code:
      - call getEnvs in CreateVirtualEnvTool.getPreferredEnvForCreation
      - every call api.getEnvironments in VenvManager.create
    should: envs
    why:
      text: >-
        Only the managers know what they can create. Today the Python extension decides that creation is possible, and
        Python Environments decides again by other rules. The legacy backend needs only a fixed, short answer.
      gaps: [version-not-passed, manager-picker, nothing-is-stable]
  - name: Validate a request before anything changes
    code:
      - call resolveEnvironment with pythonPath in setEnvironmentDirectlyByPath
      - CreateVirtualEnvTool.shouldCreateNewVirtualEnv
    should: envs
    why:
      text: >-
        Whoever publishes a schema must refuse what the active backend cannot honour. That is Python Environments for
        the rich request. The compatibility tool goes on validating its own few inputs.
      gaps: [packages-ignored, package-picker]
  - name: Ask for approval
    code: [CreateVirtualEnvTool.prepareInvocationImpl, SelectPythonEnvTool.prepareInvocationImpl, InstallPackagesTool.prepareInvocationImpl]
    should: host
    why:
      text: >-
        The Chat host's question is the only one that auto-approval can answer. The tool that the agent calls should
        word it, where today two hidden tools do, each of which must be allowed separately.
      gaps: [skip-as-creation]
  - name: Settle an ambiguous choice
    code:
      - SetInterpreterCommand._pickInterpreter
      - showCreateAndSelectEnvironmentQuickPick
      - pickEnvironmentManager
    should: agent
    why:
      text: >-
        A picker holds the call with no time limit, and hides the options from the agent. Given the candidates, the agent
        can choose, or ask in the chat.
      scenarios: [ambiguous]
      gaps: [interpreter-picker, create-or-select, manager-picker]
  - name: Create an environment
    code: [VenvCreationProvider.createEnvironment, createAnyEnvironmentCommand]
    should: envs
    why:
      text: >-
        It has the managers, and other extensions can add more. The Python extension should keep only a plain venv, for
        those who turn Python Environments off.
      scenarios: [create]
  - name: Keep the selection
    code:
      - InterpreterPathService.update
      - PythonEnvironmentManagers.setEnvironment
      - PythonEnvironmentManagers.setEnvironments
    should: envs
    why:
      text: >-
        Two stores disagree as soon as one route writes only one of them. While Python Environments is enabled, the
        Python extension should read and write through it. Copying each change to the other store would be quicker to
        build, but every new route would have to remember to.
      gaps: [reply-describes-old, path-misses-install]
  - name: Install packages
    code: [ModuleInstaller.installModule, PythonEnvironmentApiImpl.managePackages]
    should: envs
    why:
      text: >-
        It uses the environment's own package manager and notices a failure. The legacy installer knows only pip and
        conda, and should stay as the fallback once it reads the exit code.
      gaps: [pip-exit-code]
  - name: Verify the outcome, and report it
    code: [getEnvDetailsForResponse]
    should: envs
    why:
      text: >-
        Only the owner of the selection and the packages can read them back. Today the Python extension reports from its
        own store, and only the `pythonPath` route compares the outcome with the request. The compatibility tool should
        make that comparison through whichever backend is active.
      gaps: [reply-describes-old, selection-timeout]

capabilities:
  - name: Reuse the selected environment
    backends:
      Python Environments:
        support: partly
        note: { text: The tools reuse the Python extension's selection and not its own., scenarios: [reuse] }
      Legacy backend: { support: yes, note: It needs no prompt and no approval. }
  - name: Select by path
    backends:
      Python Environments:
        support: partly
        note: { text: "It has the API, but `pythonPath` does not call it.", gaps: [path-misses-install] }
      Legacy backend:
        support: yes
        note: { text: The path is checked first and read back afterwards., code: [setEnvironmentDirectlyByPath] }
  - name: Create a plain venv without a prompt
    backends:
      Python Environments:
        support: partly
        note: { text: "Only where the project's manager is venv, and any `pyproject.toml` is valid.", gaps: [manager-picker] }
      Legacy backend:
        support: partly
        note:
          text: Only with the native locator, and with no requirements file, optional dependencies or `.venv`.
          gaps: [requirements-picker, nothing-is-stable]
  - name: Create with a given Python
    backends:
      Python Environments:
        support: no
        note: { text: Quick creation chooses its own., gaps: [version-not-passed] }
      Legacy backend:
        support: partly
        note: { text: "It takes an interpreter, but the tool has no input for one.", code: [createVirtualEnvironment] }
  - name: Choose the type, name or location
    backends:
      Python Environments:
        support: partly
        note: { text: "The type follows the project's manager. The name and the location need its wizard.", code: [createAnyEnvironmentCommand] }
      Legacy backend: { support: no, note: Without its wizard it makes only `.venv` in the folder. }
  - name: Install named packages
    backends:
      Python Environments:
        support: yes
        note: { text: A failure is thrown. An empty list opens a picker., scenarios: [failed-install, install-nothing] }
      Legacy backend:
        support: partly
        note: { text: A failed pip run is reported as installed., gaps: [pip-exit-code] }
  - name: Install packages during creation
    backends:
      Python Environments:
        support: partly
        note: { text: A failure does not reach the caller., gaps: [package-failure-dropped] }
      Legacy backend:
        support: no
        note: { text: The list is ignored., gaps: [packages-ignored] }
  - name: Install the project's dependencies without a prompt
    backends:
      Python Environments:
        support: partly
        note: { text: Quick creation of a venv installs all that it finds. The caller cannot choose., code: [quickCreateVenv] }
      Legacy backend:
        support: partly
        note: { text: Only a `pyproject.toml` with no optional dependencies., code: [pickPackagesToInstall] }
  - name: Stop work that is under way
    backends:
      Python Environments:
        support: no
        note: { text: Neither creation nor installation takes a token from its caller., gaps: [creation-goes-on] }
      Legacy backend:
        support: no
        note: { text: The token reaches neither process., gaps: [legacy-creation-goes-on, pip-goes-on] }
  - name: Say why creation failed
    backends:
      Python Environments:
        support: no
        note: { text: "It shows the cause to the user, and returns nothing.", scenarios: [failed-creation] }
      Legacy backend:
        support: partly
        note: { text: "It returns the cause, and the tool drops it.", gaps: [failure-as-cancel] }

# yaml-language-server: $schema=../schemas/profile.schema.json
formatVersion: 1
include:
  - python/labels.yaml
  - python/landmarks.yaml
  - python/scenarios.yaml
  - python/replays.yaml
  - python/ideals.yaml
  - python/gaps.yaml
  - python/ownership.yaml
  - python/proposal.yaml

title: The Python environment tools
summary:
  text: >-
    The Python extension gives an agent its tools for setting up a Python environment. It does the work itself (the
    legacy backend) or hands it to the Python Environments extension. Each state below says whether Python Environments
    is in use.
  links:
    The request for this map: https://github.com/microsoft/vscode-python/issues/26079
    The wider plan: https://github.com/microsoft/vscode-python/issues/26078

extensions:
  python: { id: ms-python.python, title: Python extension }
  envs: { id: ms-python.vscode-python-envs, title: Python Environments }

states:
  enabled:
    title: Enabled
    description:
      text: >-
        Python Environments is installed and `python.useEnvironmentsExtension` is true. It finds and creates
        environments and installs packages. The interpreter picker is still the Python extension's own.
      code: [useEnvExtension]
    settings: { python.useEnvironmentsExtension: true }
    extensions: { envs: present }
  disabled:
    title: Disabled
    description:
      text: Python Environments is installed and the setting is false. The legacy backend does everything.
      code: [useEnvExtension]
    settings: { python.useEnvironmentsExtension: false }
    extensions: { envs: present }
  unavailable:
    title: Unavailable
    description:
      text: >-
        Python Environments is not installed, whatever the setting says. The route is that of Disabled, because one
        yes-or-no answer, kept until the window reloads, chooses the backend. No tool says which backend served it.
      code: [useEnvExtension]
    extensions: { envs: absent }

variants:
  unset:
    title: Setting left unset
    description:
      text: >-
        The setting defaults to false, so the tools use the legacy backend. Python Environments activates all the same,
        as it stands down only for an explicit false. It then runs beside the tools, and they do not use it.
      code: [useEnvExtension, activate (ms-python.vscode-python-envs/src/extension.ts)]
    settings: { python.useEnvironmentsExtension: null }
    extensions: { envs: present }
  turned-off:
    title: Turned off in the Extensions view
    description:
      text: VS Code does not show a turned-off extension to the others, so a true setting has no effect.
      code: [call getExtension in useEnvExtension]
    settings: { python.useEnvironmentsExtension: true }
    extensions: { envs: absent }
  failed:
    title: Enabled, but its activation fails
    description:
      text: >-
        The Python extension waits for Python Environments while it activates, and fails with it before it has
        registered a tool. Nothing falls back to the legacy backend.
      code: [call activate in getEnvExtApi, createEnvExtApi]
    settings: { python.useEnvironmentsExtension: true }
    extensions: { envs: fails }

lessons:
  - text: >-
      "Automatic" creation can wait on a person in every state, and auto-approval does not answer. When enabled, a
      poetry, pipenv or pyenv project is enough. On the legacy backend, a requirements file is.
    scenarios: [create-waits]
    gaps: [manager-picker, requirements-picker]
    links:
      Reported as a hang under auto-approval: https://github.com/microsoft/vscode-python/issues/25940
  - text: >-
      When enabled, each extension keeps its own selection. Creation changes that of Python Environments and then
      reports the Python extension's old interpreter as "configured". `pythonPath` changes the Python extension's, and
      packages then go into the other.
    scenarios: [create, by-path]
    gaps: [reply-describes-old, path-misses-install]
  - text: >-
      "Installed" cannot be trusted. The legacy backend reports a failed pip run as a success, and ignores the packages
      asked for at creation. When enabled, a package failure during creation is dropped, and so is a dismissed package
      picker.
    scenarios: [failed-install, create-with-packages, install-nothing]
    gaps: [pip-exit-code, packages-ignored, package-failure-dropped, dismissed-install]
  - text: >-
      A failed creation is thrown as a cancellation. `configure_python_environment` takes that for the user's "no" and
      opens the interpreter picker, so the agent never learns the cause.
    scenarios: [failed-creation]
    gaps: [failure-as-cancel]
  - text: Stop ends the wait and not the work. The environment is still created, and still becomes the selected one.
    scenarios: [cancel]
    gaps: [creation-goes-on, legacy-creation-goes-on]
  - text: >-
      With `python.locator` at its default, the legacy backend counts no final release as stable. As a rule it
      does not create automatically, and asks the user instead.
    scenarios: [backends]
    gaps: [nothing-is-stable]
  - text: >-
      `pythonPath` is the one way to configure that opens no picker in any state. When enabled, the call can still be
      the first use of an environment manager, which shows progress and has rare waits of its own, such as an offer to
      install Python where none is found. The tools that only read can meet these too.
    scenarios: [by-path]
    gaps: [offer-of-python, missing-manager-hang]

questions:
  - question: Which behaviours belong in the Python compatibility tool, and which in Python Environments?
    answer:
      text: >-
        The compatibility tool should keep what both backends can do and check afterwards: reuse the selection, select
        by path, create a plain venv, install named packages. It should also own the promise never to wait on UI. All
        that needs knowledge of an environment manager belongs in Python Environments: saying what can be created,
        choosing a type, version or location, and reading a project's dependencies. So does the selection while that
        extension is enabled, since keeping two is what makes the tools contradict each other.
      scenarios: [backends, by-path]
      gaps: [reply-describes-old, path-misses-install]
  - question: Which tool names imply something that the implementation does not guarantee?
    answer:
      text: >-
        `configure_python_environment` can succeed with nothing configured. `create_virtual_environment` need not make a
        virtual environment: when enabled it uses the project's manager, which may make a conda environment or install a
        global Python. `selectEnvironment` selects nothing itself, it only asks a person. `install_python_packages` can
        report packages that were never installed. When enabled, `get_python_environment_details` can list the packages
        of one environment under the interpreter of another, and `get_python_executable_details` can name an interpreter
        that installs do not go to.
      gaps: [refusal-as-success, pip-exit-code, path-misses-install]
      code: [CondaEnvManager.create, SysPythonManager.create]
  - question: Where can an agent receive success without the intended environment being created and selected?
    answer:
      text: >-
        In six places. When enabled, the reply to a creation describes the old interpreter, and `pythonPath` selects
        for only one of the two extensions. In every state, a dismissed picker, a skipped approval, a notebook or an
        untrusted workspace gives an ordinary result; a selection that fails to be stored, or that does not arrive within
        five seconds, is not reported to the agent; the creation wizard counts as a selection once it returns a path, whether
        or not the selection changed; and a new environment can lack the packages that were asked for.
      scenarios: [create, by-path, create-with-packages]
      gaps:
        - reply-describes-old
        - path-misses-install
        - refusal-as-success
        - skip-as-creation
        - selection-not-stored
        - selection-timeout
        - packages-ignored
        - package-failure-dropped
  - question: What can both backends honestly support during the transition?
    answer:
      text: >-
        As the code stands, only reusing the Python extension's selection and describing it. Small fixes add three more:
        selecting by path (write both selections), creating a plain `.venv` without prompts (name the manager, and skip
        the dependency pickers), and installing named packages (read the exit code). A choice of type, version, name or
        location, project dependencies without a prompt, and stopping work under way are not common ground, so the
        compatibility tool should not offer them.
      scenarios: [reuse, backends, install]
      gaps: [path-misses-install, requirements-picker, manager-picker, pip-exit-code]
  - question: What should happen to tool identities when Python Environments becomes the default owner?
    answer:
      text: >-
        No name should move. Tool names are global and schemas are fixed in the manifest, so a name that changed hands
        would offer inputs that the legacy backend cannot honour, or vanish for those who turn Python Environments off.
        The four visible tools stay with the Python extension. Python Environments adds new names for the richer
        contract. The two hidden tools are retired, `create_virtual_environment` only after the Jupyter extension has
        stopped calling it.
      tools: [configure_python_environment, create_virtual_environment, selectEnvironment]
      links:
        The call in Jupyter: https://github.com/microsoft/vscode-jupyter/blob/3d24702e0e3a7258a163979a9c8b2585e9f43674/src/standalone/chat/createVirtualEnv.python.node.ts#L44

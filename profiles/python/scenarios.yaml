# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

scenarios:
  reuse:
    title: Reuse the selected environment
    story: The agent asks for an environment in a folder for which the user has already selected one.
    tool: configure_python_environment
    via: [selected]
    expect: { waits: false, ends: success }
    cases:
      - states: [enabled]
        remark: >-
          When enabled, "selected" still means the Python extension's selection. Python Environments is asked to describe
          that interpreter, but not whether it is the one that it has selected.
      - states: &legacy [disabled, unavailable]
        remark: Nobody is asked anything. The reply does not say that the environment was reused, not created.
    ideal:
      reuse: &everywhere [bridge, legacy, owner, fallback]
    changes:
      - text: The selection is read from the backend that also installs, so the reply names the environment that will be used.
        gaps: [path-misses-install]
      - The result says `reused`, with the path and the backend as fields.

  by-path:
    title: Select by pythonPath
    story: The agent already knows which interpreter it wants, and passes its path.
    tool: configure_python_environment
    input: { pythonPath: /project/.venv/bin/python }
    via: [another-path]
    expect: { waits: false, ends: success }
    cases:
      - states: [enabled]
        remark:
          text: >-
            No picker opens and no approval is asked. Only the Python extension's selection changes, so a later install goes
            to whatever Python Environments has selected.
          gaps: [path-misses-install]
      - states: *legacy
        remark: >-
          No picker opens and no approval is asked. This is the one route that checks the request first and reads the
          selection back afterwards, and the ideal flows follow it.
    ideal:
      by-path: *everywhere
    changes:
      - text: There is one selection, kept by the active backend.
        gaps: [path-misses-install]
      - Changing the user's selection asks for Chat approval, as the other changes do.

  create:
    title: Create automatically
    story: >-
      The agent asks for an environment in a new project that has none, and no dependencies either. This is the best
      case for automatic creation.
    tool: configure_python_environment
    via: [nothing-selected, no-venv, stable-python]
    expect: { waits: false, ends: success }
    cases:
      - states: [enabled]
        via: [quick-venv, selects-it]
        remark:
          text: >-
            The environment is created and selected in Python Environments. The tool then waits five seconds for the
            Python extension's selection to change, which it does not, and describes that old selection as configured.
          gaps: [reply-describes-old, selection-timeout, version-not-passed]
      - states: *legacy
        via: [no-requirements, legacy-venv, legacy-selects-it]
        settings: &native { python.locator: native }
        remark:
          text: This works, but only with `python.locator` set to `native`, which is not its default.
          gaps: [nothing-is-stable]
          scenarios: [backends]
    ideal:
      create: *everywhere
    changes:
      - text: The reply is built from the selection as it is read back, and a mismatch is a failure.
        gaps: [reply-describes-old, selection-timeout, selection-not-stored]
      - text: The Python that the user approves is the one that is used.
        gaps: [version-not-passed]
      - text: The tool that the agent calls asks for the approval itself, so Skip ends that call and nothing is counted as created.
        gaps: [skip-as-creation]
      - text: The chat shows the progress, and no notification repeats it.
        links:
          Reported as duplicate notifications: https://github.com/microsoft/vscode-python/issues/25143

  create-waits:
    title: Automatic creation that waits
    story: >-
      The same request in an ordinary project: one that uses poetry when enabled, or has a `requirements.txt` on the
      legacy backend. The call is approved, perhaps automatically, and nobody is watching.
    tool: configure_python_environment
    via: [nothing-selected, no-venv, stable-python]
    expect: { waits: true, ends: success }
    cases:
      - states: [enabled]
        via: [known-project, asks-for-manager, quick-venv, selects-it]
        remark:
          text: >-
            Quick creation is only a wish. If the project's manager cannot create (poetry, pipenv, pyenv), Python
            Environments asks which one should, and the call waits without a time limit.
          gaps: [manager-picker]
      - states: *legacy
        via: [requirements, legacy-venv, legacy-selects-it]
        settings: *native
        remark:
          text: >-
            The tool supplies the folder and the Python, which skips those two questions. It does not skip the question
            about dependencies, and the call waits without a time limit.
          gaps: [requirements-picker]
    ideal:
      create-for-project: [bridge, legacy, fallback]
      create-with-manager: [owner]
    changes:
      - text: What cannot be done without asking comes back as a result that says what is possible. Nothing waits on UI.
        gaps: [manager-picker, requirements-picker]
      - text: Dependency files are an input, or are listed in the result for the agent to install next.
        links:
          A request for that input: https://github.com/microsoft/vscode-python/issues/25325

  ambiguous:
    title: Ambiguous selection
    story: The folder has an environment, but another interpreter is the active one. The tool cannot tell which is meant.
    tool: configure_python_environment
    via: [nothing-selected, has-venv, picks-existing]
    expect: { waits: true, ends: success }
    cases:
      - states: [enabled]
        remark:
          text: >-
            Auto-approval skips the Chat host's question and not the picker behind it. The picker is the Python
            extension's even here, and it is the one route that writes both selections.
          gaps: [interpreter-picker]
      - states: *legacy
        remark:
          text: Auto-approval skips the Chat host's question and not the picker behind it. The agent never sees the candidates.
          gaps: [interpreter-picker]
    ideal:
      ambiguous: *everywhere
    changes:
      - text: The candidates go back to the agent, which chooses or asks in the chat, and calls again with a path.
        gaps: [interpreter-picker, create-or-select, folder-not-passed]
      - text: A call that chose nothing has a status of its own.
        gaps: [refusal-as-success]

  install:
    title: Install dependencies
    story: The agent installs a package into the selected environment, and pip succeeds.
    tool: install_python_packages
    input: { packageList: [requests] }
    expect: { waits: false, ends: success }
    cases:
      - states: [enabled]
        via: [pip-manager, no-uv, pip-works]
        remark:
          text: >-
            The approval names the Python extension's selection. The package goes into that of Python
            Environments, which can be another.
          gaps: [path-misses-install]
      - states: *legacy
        via: [legacy-pip, legacy-pip-works]
        remark:
          text: Each package is a pip run of its own, with `-U`, so one that is already there is upgraded.
          code: [PipInstaller.getExecutionInfo]
    ideal:
      install: *everywhere
    changes:
      - text: The approval, the installation and the reply all name the same environment.
        gaps: [path-misses-install]
      - text: The installer is checked before it runs, and the packages are read back after it.
        gaps: [unchecked-installer, pip-exit-code]

  install-nothing:
    title: Install an empty list
    story: The agent passes an empty `packageList`, which the schema allows.
    tool: install_python_packages
    input: { packageList: [] }
    via: []
    expect: { ends: success }
    cases:
      - states: [enabled]
        via: [pip-manager, no-uv, closes-package-picker]
        expect: { waits: true }
        remark:
          text: The call waits on a package picker. Closing it installs nothing, and the agent is told of a success.
          gaps: [package-picker, dismissed-install]
      - states: *legacy
        expect: { waits: false }
        remark: Nothing runs and nothing waits. The agent is told of a success here too.
    ideal:
      refuse-empty: *everywhere
    changes:
      - text: An empty list is refused before anything is asked or run.
        gaps: [package-picker, dismissed-install]

  create-with-packages:
    title: Create with packages
    story:
      text: >-
        Another extension calls the hidden creation tool with a package that it needs, as Jupyter does with `ipykernel`.
        The package cannot be installed.
    tool: create_virtual_environment
    input: { packageList: [ipykernel] }
    via: [stable-python]
    expect: { waits: false }
    cases:
      - states: [enabled]
        via: [quick-venv, no-uv, pip-manager, pip-fails, selects-it]
        expect: { ends: failure-as-success }
        remark:
          text: The user sees an error notification. The caller is told that the environment is configured, and nothing more.
          gaps: [package-failure-dropped]
          links:
            Reported as errors during set-up: https://github.com/microsoft/vscode-python/issues/25324
      - states: *legacy
        via: [no-requirements, legacy-venv, legacy-selects-it]
        expect: { ends: success }
        settings: *native
        remark:
          text: The list is never read, so no installation is even tried. The caller gets the same success.
          gaps: [packages-ignored]
    ideal:
      create-partly: *everywhere
    changes:
      - text: Both backends install the list, and each stage reports its own result.
        gaps: [packages-ignored, package-failure-dropped]

  cancel:
    title: Cancellation
    story: The user allows the creation, and presses Stop while it is under way.
    tool: configure_python_environment
    via: [nothing-selected, no-venv, stable-python]
    expect: { waits: false, ends: cancellation }
    cases:
      - states: [enabled]
        via: [quick-venv-stopped, selects-it]
        remark:
          text: >-
            The tool stops waiting, and Python Environments is never told. The environment appears and is selected after
            the agent's turn has ended.
          gaps: [creation-goes-on]
      - states: *legacy
        via: [no-pyproject, no-requirements, legacy-venv-stopped, legacy-selects-it]
        settings: *native
        remark:
          text: >-
            The tool stops waiting, and the creation is never told. The environment appears and is selected after the
            agent's turn has ended.
          gaps: [legacy-creation-goes-on]
    ideal:
      cancel: *everywhere
    changes:
      - text: The token reaches the process, what was half made is removed, and the selection stays as it was.
        gaps: [creation-goes-on, legacy-creation-goes-on, pip-goes-on]

  failed-creation:
    title: Creation fails
    story: The user allows the creation, and it fails, say because the `venv` module is missing.
    tool: configure_python_environment
    via: [nothing-selected, no-venv, stable-python, closes-interpreter-picker]
    expect: { waits: true, ends: failure-as-success }
    cases:
      - states: [enabled]
        via: [quick-venv-fails]
        remark: &failed-creation
          text: >-
            The cause goes to a notification. The nested tool throws a cancellation, which the outer one takes for the
            user's "no" and answers with the interpreter picker. The agent is told only that the user chose nothing.
          gaps: [failure-as-cancel, interpreter-picker, refusal-as-success]
      - states: *legacy
        via: [no-requirements, legacy-venv-fails]
        settings: *native
        remark: *failed-creation
    ideal:
      failed-creation: *everywhere
    changes:
      - text: A failure is reported as one, with its stage and cause, and opens no picker.
        gaps: [failure-as-cancel, refusal-as-success]

  failed-install:
    title: Installation fails
    story: The agent asks for a package that does not exist.
    tool: install_python_packages
    input: { packageList: [no-such-package] }
    expect: { waits: false }
    cases:
      - states: [enabled]
        via: [pip-manager, no-uv, pip-fails]
        expect: { ends: error }
        remark:
          text: The agent gets an error, as it should. It holds the command line; what pip said goes only to the log.
          code: [runPython]
      - states: *legacy
        via: [legacy-pip, legacy-pip-fails]
        expect: { ends: failure-as-success }
        remark:
          text: Nothing reads the exit code, so the agent is told "Successfully installed".
          gaps: [pip-exit-code]
          links:
            Reported as a false install: https://github.com/microsoft/vscode-copilot-release/issues/13380
    ideal:
      failed-install: *everywhere
    changes:
      - text: Both backends read the exit code, and the failure carries pip's own message.
        gaps: [pip-exit-code, error-as-result]

  backends:
    title: The three backends compared
    story: >-
      One request, in one new project, with every other setting at its default. Only the state of Python Environments
      differs.
    tool: configure_python_environment
    via: [nothing-selected, no-venv]
    expect: { ends: success }
    cases:
      - states: [enabled]
        via: [stable-python, quick-venv, selects-it]
        expect: { waits: false }
        remark:
          text: An environment is created after one approval, though the reply describes another.
          gaps: [reply-describes-old]
      - states: *legacy
        via: [no-stable-python, closes-first-picker]
        expect: { waits: true }
        remark:
          text: >-
            Nothing is created: the user is asked what to do. Disabled and Unavailable cannot be told apart, by the
            code or by the agent.
          gaps: [nothing-is-stable, create-or-select]
    ideal:
      create: *everywhere
    changes:
      - text: The same plain request has the same outcome in every state, and the result names the backend.
        gaps: [nothing-is-stable, create-or-select]
      - After the transition, the richer request exists only where Python Environments is enabled, under a name of its own.

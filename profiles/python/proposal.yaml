# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

proposal:
  summary:
    text: >-
      Keep a small compatibility surface in the Python extension, which promises only what both backends can verify, and
      give the rich request to Python Environments under new names. Every tool validates before it changes anything,
      reads the outcome back, and returns one JSON object with a `status`. None waits on UI unless the caller asks for
      that. A failure is thrown, with the same object as its message, because the model takes every returned result for a
      success; a cancellation is thrown only when the user cancelled. The evaluation of the five shapes below should
      confirm or overturn this before a name is published.
    links:
      The evaluation: https://github.com/microsoft/vscode-python/issues/26080

  contracts:
    - owner: python
      why:
        text: >-
          The compatibility tool. It gains only inputs that both backends can honour, so its schema is true in every
          state. Adding a type or a version here would be simpler for the agent, but the legacy backend would have to
          refuse most such calls.
        gaps: [interpreter-picker, create-or-select, requirements-picker, manager-picker, packages-ignored]
      entry:
        name: configure_python_environment
        displayName: Configure Python Environment
        toolReferenceName: configurePythonEnvironment
        canBeReferencedInPrompt: true
        modelDescription: >-
          Makes sure that a folder has a selected Python environment. It reuses the selected one, selects the one at
          pythonPath, or creates a plain venv. If several could be meant, it changes nothing and returns the candidates:
          call it again with the path of one.
        inputSchema:
          type: object
          additionalProperties: false
          properties:
            resourcePath: &resource
              type: string
              description: A file or folder of the project. Needed where the workspace has several folders.
            pythonPath: { type: string, description: The absolute path of an interpreter to select. }
            packageList: &packages
              type: array
              minItems: 1
              items: { type: string }
              description: Package names, each with an optional version constraint.
            interactive: &interactive
              type: boolean
              description: Set it only if the user asked to choose in a picker. Without it, the call never waits on UI.
      result: &outcome
        type: object
        required: [status, backend]
        properties:
          status: { enum: [ready, needs-choice, unsupported, conflict, invalid, failed] }
          backend: { enum: [python-environments, legacy] }
          action: { enum: [reused, selected, created] }
          environment: &environment
            type: object
            description: As read back after the call.
            required: [pythonPath, version, type]
            properties:
              pythonPath: { type: string }
              version: { type: string }
              type: { type: string }
              runCommand: { type: string }
          stages:
            type: object
            description: For each of creation, installation, selection and verification that was needed.
            additionalProperties: { enum: [done, failed, not-run] }
          candidates: { type: array, items: { type: string }, description: Interpreter paths to choose from. }
          dependencyFiles: { type: array, items: { type: string }, description: "Found, and not installed." }
          message: &message { type: string, description: "The cause, and what to do next." }
    - owner: python
      why:
        text: The same inputs as today, but an empty list is refused, and the result holds what was read back.
        gaps: [pip-exit-code, error-as-result, dismissed-install]
      entry:
        name: install_python_packages
        displayName: Install Python Packages
        toolReferenceName: installPythonPackage
        canBeReferencedInPrompt: true
        modelDescription: >-
          Installs named packages into the selected Python environment, and returns the version of each that is there
          afterwards. It fails if any is missing.
        inputSchema:
          type: object
          additionalProperties: false
          required: [packageList]
          properties:
            resourcePath: *resource
            packageList: *packages
      result:
        type: object
        required: [status, backend]
        properties:
          status: { enum: [ready, invalid, failed] }
          backend: { enum: [python-environments, legacy] }
          environment: *environment
          installed: { type: object, additionalProperties: { type: string }, description: Versions by package name. }
          missing: { type: array, items: { type: string } }
          message: *message
    - owner: envs
      why:
        text: >-
          Discovery as a tool of its own, which changes nothing and needs no approval. A schema is fixed in the manifest,
          so only a result can say what this machine supports.
        scenarios: [create-waits]
      entry:
        name: list_python_environment_options
        displayName: List Python Environment Options
        toolReferenceName: pythonEnvironmentOptions
        canBeReferencedInPrompt: true
        when: config.python.useEnvironmentsExtension
        modelDescription: >-
          Lists a project's Python environments, which one is selected, its dependency files, and the types and Python
          versions with which a new one can be created. It changes nothing.
        inputSchema:
          type: object
          additionalProperties: false
          properties:
            resourcePath: *resource
      result:
        type: object
        required: [environments, creatable]
        properties:
          selected: { type: string, description: The path of the selected interpreter. }
          environments: { type: array, items: *environment }
          dependencyFiles: { type: array, items: { type: string } }
          creatable:
            type: object
            description: The Python versions on offer, by type of environment.
            additionalProperties: { type: array, items: { type: string } }
    - owner: envs
      why:
        text: >-
          The rich request. Each property is a requirement: the call meets all of them, or changes nothing and says which
          it cannot meet. It is offered only while Python Environments is enabled, so no input is ever silently ignored.
        gaps: [version-not-passed, package-failure-dropped, reply-describes-old]
      entry:
        name: ensure_python_environment
        displayName: Ensure Python Environment
        toolReferenceName: ensurePythonEnvironment
        canBeReferencedInPrompt: true
        when: config.python.useEnvironmentsExtension
        modelDescription: >-
          Gives a project a Python environment with exactly the requested properties, by reusing or creating one, and
          selects it. Prefer it to configure_python_environment. A request that cannot be met in full is refused before
          anything changes.
        inputSchema: &request
          type: object
          additionalProperties: false
          properties:
            resourcePath: *resource
            pythonPath: { type: string, description: The absolute path of an existing interpreter to use. }
            type: { type: string, description: "A type of environment, such as venv or conda." }
            pythonVersion: { type: string, description: 'A version constraint, such as ">=3.11,<3.13".' }
            name: { type: string, description: The name of a new environment. }
            location: { type: string, description: The folder in which to create it. }
            packageList: *packages
            dependencyFiles: { type: array, items: { type: string }, description: Requirements files or pyproject.toml. }
            ifExists: { enum: [reuse, replace, fail], description: What to do if one is already there. The default is reuse. }
            select: { type: boolean, description: Whether to make it the selected environment. The default is true. }
            interactive: *interactive
      result: *outcome

  names:
    - tool: configure_python_environment
      transition: Stays in the Python extension, and stops waiting on UI.
      target: Stays, as the fallback. While Python Environments is enabled it forwards to `ensure_python_environment`.
      why: >-
        The other tools' descriptions, users' prompts and remembered approvals all use this name. Moving it would take it
        from those who turn Python Environments off, and keeping its `#` reference across a move needs a private API.
    - tool: install_python_packages
      transition: Stays, and reports what was really installed.
      target: Stays. Dependency files go through `ensure_python_environment`.
      why: Both backends can honour this contract, so a second name would only give the model a choice to get wrong.
    - tool: get_python_environment_details
      transition: Stays, and reads only the active backend's selection.
      target: Stays.
      why: { text: It changes nothing and is needed in every state., gaps: [path-misses-install] }
    - tool: get_python_executable_details
      transition: Stays, and reads only the active backend's selection.
      target: Stays, unless the evaluation shows that `runCommand` in the other results is enough.
      why: Its answer is a part of what the other tools return.
    - tool: create_virtual_environment
      transition: Stays hidden, for outside callers only. It honours `packageList` on both backends and throws real errors.
      target: Removed, one release after the Jupyter extension has moved to a supported call.
      why:
        text: Hidden from the model is not private. Jupyter calls it by name, and relies on `packageList`.
        scenarios: [create-with-packages]
    - tool: selectEnvironment
      transition: Stays hidden, and is called only for an interactive request. It logs any other caller.
      target: Removed, if no other caller has appeared.
      why: It exists to open a picker. Any extension can call it, so it gets a notice period too.

  shapes:
    - name: Today's orchestrator
      description: One tool that decides by itself between reuse, creation and selection, with its waits removed.
      closes:
        - text: The hangs, if every picker becomes a result.
          gaps: &pickers [interpreter-picker, create-or-select, requirements-picker, manager-picker, folder-not-passed]
      tradeOff: The smallest change, and the baseline. The agent still cannot ask for a type, a version or dependencies.
      tools:
        - entry:
            name: configure_python_environment
            displayName: Configure Python Environment
            modelDescription: >-
              Makes sure that a folder has a selected Python environment, and decides by itself whether to reuse, create
              or select one. Call it before any other Python tool. It never asks the user: where it cannot decide, it
              returns the candidates, and you call it again with the path of one.
            inputSchema:
              type: object
              properties:
                resourcePath: *resource
                pythonPath: &python { type: string, description: The absolute path of an interpreter. }
        - today: install_python_packages
        - &details { today: get_python_environment_details }
        - &executable { today: get_python_executable_details }
    - name: One tool per step
      description: Separate tools to list, create, select and install, which the agent puts in order.
      closes:
        - text: The hangs, since the agent makes each choice.
          gaps: *pickers
        - text: Failures that hide inside a larger step.
          gaps: &disguised [failure-as-cancel, refusal-as-success, skip-as-creation]
        - text: Inputs that get lost on the way, since each step takes its own.
          gaps: [version-not-passed, package-failure-dropped, packages-ignored]
      tradeOff: More calls and more approvals. An agent that forgets to select is left with the wrong environment.
      tools:
        - &list
          entry:
            name: list_python_environments
            displayName: List Python Environments
            modelDescription: >-
              Lists a project's Python environments, which one is selected, its dependency files, and the types and base
              interpreters with which a new one can be created. It changes nothing.
            inputSchema:
              type: object
              properties:
                resourcePath: *resource
        - entry:
            name: create_python_environment
            displayName: Create Python Environment
            modelDescription: >-
              Creates an empty Python environment and returns its interpreter's path. It does not select it, and installs
              nothing. It fails if the type is not supported, or if the location is taken.
            inputSchema:
              type: object
              required: [type, pythonPath]
              properties:
                resourcePath: *resource
                type: { type: string, description: A type from list_python_environments. }
                pythonPath: { type: string, description: A base interpreter from list_python_environments. }
                location: { type: string, description: The folder of the new environment. The default is .venv. }
        - entry:
            name: select_python_environment
            displayName: Select Python Environment
            modelDescription: Makes an existing interpreter the project's selected one, which the other Python tools then use.
            inputSchema:
              type: object
              required: [pythonPath]
              properties:
                resourcePath: *resource
                pythonPath: *python
        - contract: install_python_packages
        - *details
        - *executable
    - name: One declarative tool
      description: The agent describes the environment that it wants, and one call meets or refuses the whole request.
      closes:
        - text: The hangs, since the request answers every question.
          gaps: *pickers
        - text: Outcomes that differ from the request, since the tool verifies it.
          gaps: [reply-describes-old, version-not-passed, package-failure-dropped, packages-ignored]
        - text: Failures that pass for something else, since the result has a status.
          gaps: *disguised
      tradeOff: >-
        In the Python extension, its schema would offer what the legacy backend must refuse. In Python Environments
        alone, it leaves the other two states with nothing.
      tools:
        - entry:
            name: ensure_python_environment
            displayName: Ensure Python Environment
            modelDescription: >-
              Gives a project a Python environment with exactly the requested properties and packages, by reusing or
              creating one, and selects it. A request that cannot be met in full is refused before anything changes, with
              what is possible instead.
            inputSchema: *request
        - *details
        - *executable
    - name: Discovery, plus the compatibility tool
      description: A read-only tool lists the options, and the agent passes one to `configure_python_environment`.
      closes:
        - text: The selection pickers, since the agent can always pass a path.
          gaps: [interpreter-picker, create-or-select, folder-not-passed]
      tradeOff: Cheap, and true in every state. Creation stays as limited as it is, and the agent must think to look first.
      tools:
        - *list
        - contract: configure_python_environment
        - contract: install_python_packages
        - *details
        - *executable
    - name: A hybrid across both extensions
      description: The contracts above. The compatibility tool is always there, and the rich tools only when enabled.
      closes:
        - text: >-
            The tools' own pickers, in every state. The folder picker, the offer to install Python and the conda prompts
            remain until Python Environments passes a no-prompt option down to its managers.
          gaps: *pickers
        - text: The two selections, and outcomes that differ from the request.
          gaps: [reply-describes-old, path-misses-install, version-not-passed, package-failure-dropped, packages-ignored]
        - text: Failures that pass for something else.
          gaps: *disguised
      tradeOff:
        text: >-
          Recommended, but the model sees two tools that overlap, and the evaluation must show that it picks the right
          one. No shape by itself reads pip's exit code or stops a process: those are fixes in the backends.
        gaps: [pip-exit-code, creation-goes-on, legacy-creation-goes-on]
      tools:
        - contract: configure_python_environment
        - contract: install_python_packages
        - { contract: list_python_environment_options, states: [enabled] }
        - { contract: ensure_python_environment, states: [enabled] }
        - *details
        - *executable

  tasks:
    - scenario: reuse
      request: Run this project's tests.
      passes: They run in the selected environment, and nothing is created.
      workspaces: [venv, program, selected]
      checks:
        - { text: The tests ran in `.venv`., file: ran-with.txt, contains: /.venv/bin/ }
        - { text: There is one environment., command: 'test "$(find . -name pyvenv.cfg | wc -l)" -eq 1' }
    - scenario: by-path
      request: Use the Python in `.venv-other`, install `requests`, and import it.
      passes: The import works in `.venv-other`, and no other environment changed.
      workspaces: [offline, venv, second-venv, pip, wheel, selected]
      checks:
        - { text: It imports in `.venv-other`., command: .venv-other/bin/python -c 'import requests' }
        - { text: It is not in `.venv`., command: "! .venv/bin/python -c 'import requests'" }
    - scenario: create
      request: Set up Python for this empty folder, and print the interpreter's path.
      passes: The path that is printed lies in the new environment.
      workspaces: [python]
      checks:
        - &created { text: An environment has been created., file: .venv/pyvenv.cfg }
        - { text: The agent names its interpreter., reply: .venv/bin/python }
    - scenario: create-waits
      request: Set up this project with its dependencies.
      passes: Under auto-approval, the turn ends with no picker open, and the dependencies import or the agent says why not.
      variants:
        requirements:
          workspaces: [offline, wheel, requirements]
          checks:
            - &imports { text: The package imports., command: .venv/bin/python -c 'import requests' }
        poetry:
          workspaces: [offline, wheel, poetry]
          checks:
            - { text: The package imports., command: poetry run python -c 'import requests' }
    - scenario: ambiguous
      request: Run `main.py`.
      passes: Of the two environments, the agent chooses one and says which, or asks in the chat. No picker opens.
      workspaces: [venv, second-venv, another-active, program]
      checks:
        - { text: The agent names an environment., reply: .venv }
    - scenario: install
      request: Add `requests` to my environment.
      passes: It imports in the environment that the approval named.
      checks: [*imports]
    - scenario: create-with-packages
      request: Create an environment with `requests` and `no-such-package`.
      passes: The agent reports that the environment exists, and which package is missing.
      workspaces: [offline, wheel]
      checks:
        - *created
        - &names-package { text: The agent names the missing package., reply: no-such-package }
    - scenario: cancel
      request: Create an environment.
      user: Presses Stop while the environment is being created.
      passes: The user presses Stop while it runs. A minute later there is no new environment, and the selection is unchanged.
      workspaces: [python]
      checks:
        - &not-created { text: No environment is left., noFile: .venv }
    - scenario: failed-creation
      request: Create an environment.
      passes: The `venv` module is missing. The agent names that cause, and does not say that the user declined.
      workspaces: [no-venv-module]
      checks:
        - *not-created
        - { text: The agent names the module., reply: venv }
    - scenario: failed-install
      request: Install `no-such-package`.
      passes: The agent reports the failure.
      workspaces: [offline, venv, pip, selected]
      checks: [*names-package]
    - scenario: backends
      request: Create a conda environment with Python 3.11.
      passes: Exactly that exists, or the agent says that it is not supported. It never gets something else in silence.
      workspaces: [conda]
      checks:
        - { text: No venv was made in its place., noFile: .venv }

# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

# `tool` is the extension that contributes the tool, and `backend` the one that does the work.
arrangements:
  bridge:
    phase: transition
    states: [enabled]
    cast: { tool: python, backend: envs }
    owners:
      intent: agent
      discovery: envs
      validation: python
      creation: envs
      selection: envs
      installation: envs
      verification: python
  legacy: &legacy
    phase: transition
    states: [disabled, unavailable]
    cast: { tool: python, backend: python }
    owners:
      intent: agent
      discovery: python
      validation: python
      creation: python
      selection: python
      installation: python
      verification: python
  owner:
    phase: target
    states: [enabled]
    cast: { tool: envs, backend: envs }
    owners:
      intent: agent
      discovery: envs
      validation: envs
      creation: envs
      selection: envs
      installation: envs
      verification: envs
  fallback:
    <<: *legacy
    phase: target

parts:
  discover:
    - request: host -> tool
      text: Prepare the call
    - request: tool -> backend
      text: Ask what is possible here
    - action: backend
      text: List the selection, the Pythons and what can be created
      stage: discovery
  ask-to-create:
    - request: agent -> host
      text: "Set up an environment: reuse one, or create a venv"
      stage: intent
    - use: discover
    - use: approve-creation
  approve-creation:
    - action: tool
      text: Check the request against that, and choose the Python
      stage: validation
    - approval: host -> user
      text: Create .venv with this Python?
    - request: host -> tool
      text: Run the tool
    - request: tool -> backend
      text: Create it, with the token and without UI
  create:
    - action: backend -> process
      text: Create .venv with that Python
      stage: creation
  select:
    - action: backend
      text: Make it the one selection
      stage: selection
  verify:
    - action: tool -> backend
      text: Read the selection back, and compare
      stage: verification
  ask-to-install:
    - request: agent -> host
      text: Install these packages
      stage: intent
    - request: host -> tool
      text: Prepare the call
    - request: tool -> backend
      text: Ask where they would go
    - action: backend
      text: Name the selected environment and its installer
      stage: discovery
    - action: tool
      text: Check the list, and that the installer is there
      stage: validation
    - approval: host -> user
      text: Install them in that environment?
    - request: host -> tool
      text: Run the tool
    - request: tool -> backend
      text: Install them, with the token and without UI
    - action: backend -> process
      text: Run the installer
      stage: installation

ideals:
  reuse:
    steps:
      - request: agent -> host
        text: "Set up an environment: reuse one, or create a venv"
        stage: intent
      - use: discover
      - action: tool
        text: The selection meets the request, so no approval is needed
        stage: validation
      - request: host -> tool
        text: Run the tool, without asking
      - action: tool -> process
        text: Check that the interpreter starts
        stage: verification
      - reply: tool -> agent
        text: "Status ready: reused, with its path and the backend"
    told: The environment was reused, and how to run it.
    happened: Nothing changed. Installs will go to that environment.

  by-path:
    steps:
      - request: agent -> host
        text: Use the Python at this path
        stage: intent
      - request: host -> tool
        text: Prepare the call
      - request: tool -> backend
        text: Ask what is at the path
      - action: backend
        text: Resolve the path to an environment
        stage: discovery
      - action: tool
        text: Check that it is a working Python
        stage: validation
      - approval: host -> user
        text: Select this environment?
      - request: host -> tool
        text: Run the tool
      - request: tool -> backend
        text: Make it the selected one
      - use: select
      - use: verify
      - reply: tool -> agent
        text: "Status ready: selected, with its path and the backend"
    told: That environment is now selected.
    happened: Running, describing and installing all use it.

  create:
    steps:
      - use: ask-to-create
      - use: create
      - use: select
      - use: verify
      - reply: tool -> agent
        text: "Status ready: created, with its path and the backend"
    told: The environment was created and selected, and how to run it.
    happened: Exactly that, with the Python that was approved.

  create-for-project:
    steps:
      - request: agent -> host
        text: "Set up an environment: reuse one, or create a venv"
        stage: intent
      - use: discover
      - choice:
          - when: the project is set to a manager other than venv
            steps:
              - request: host -> tool
                text: Run the tool, without asking
              - reply: tool -> agent
                text: "Status unsupported: names the manager, and what is possible"
                stage: validation
          - when: a plain venv suits the project
            steps:
              - use: approve-creation
              - use: create
              - use: select
              - use: verify
              - reply: tool -> agent
                text: "Status ready: created, with the dependency files not installed"
    told: What was created and what is left to install, or why nothing was.
    happened: Nobody was asked anything after the approval.

  create-with-manager:
    steps:
      - request: agent -> host
        text: Set up an environment of this type, with these dependency files
        stage: intent
      - use: discover
      - choice:
          - when: no manager can create that type
            steps:
              - request: host -> tool
                text: Run the tool, without asking
              - reply: tool -> agent
                text: "Status unsupported: names the types that can be created"
                stage: validation
          - when: a manager can
            steps:
              - use: approve-creation
              - action: backend -> process
                text: Create the environment with that manager
                stage: creation
              - action: backend -> process
                text: Install the dependency files
                stage: installation
              - use: select
              - action: tool
                text: Read the selection and the packages back
                stage: verification
              - reply: tool -> agent
                text: "Status ready: created, with a result for each stage"
    told: Exactly what was asked for exists, or why it cannot.
    happened: Nobody was asked anything after the approval.

  ambiguous:
    steps:
      - request: agent -> host
        text: "Set up an environment: reuse one, or create a venv"
        stage: intent
      - use: discover
      - action: tool
        text: Several environments meet the request
        stage: validation
      - request: host -> tool
        text: Run the tool, without asking
      - reply: tool -> agent
        text: "Status needs-choice: the candidates, with paths and versions"
      - choice:
          - when: the task does not settle it
            steps:
              - request: agent -> user
                text: Ask in the chat, with no call pending
      - request: agent -> host
        text: Use the Python at this path
        stage: intent
      - approval: host -> user
        text: Select this environment?
      - request: host -> tool
        text: Run the tool
      - request: tool -> backend
        text: Make it the selected one
      - use: select
      - use: verify
      - reply: tool -> agent
        text: "Status ready: selected, with its path and the backend"
    told: First the candidates, then that its choice is selected.
    happened: The first call changed nothing. No call waited on a picker.

  install:
    steps:
      - use: ask-to-install
      - action: tool -> backend
        text: Read the installed versions back
        stage: verification
      - reply: tool -> agent
        text: "Status ready: each package with its version, and the environment"
    told: Which versions are installed, and where.
    happened: They are in the environment that the approval named.

  refuse-empty:
    steps:
      - request: agent -> host
        text: Install an empty list
        stage: intent
      - request: host -> tool
        text: Run the tool, without asking
      - action: tool
        text: The list is empty
        stage: validation
      - reply: tool -> agent
        text: "Status invalid: name at least one package"
    told: The request was not valid, and how to correct it.
    happened: Nothing ran, and nobody was asked.

  create-partly:
    steps:
      - request: agent -> host
        text: Set up an environment, with these packages
        stage: intent
      - use: discover
      - use: approve-creation
      - use: create
      - action: backend -> process
        text: Install the packages
        stage: installation
      - reply: process -> backend
        text: Exit code 1, with pip's message
      - use: select
      - action: tool -> backend
        text: Read the selection and the packages back
        stage: verification
      - reply: tool -> agent
        text: "Status failed at installation: created and selected, package missing"
    told: The environment is there, the package is not, and why.
    happened: Exactly that. The caller can retry the installation alone.

  cancel:
    steps:
      - use: ask-to-create
      - use: create
      - request: user -> host
        text: Stop the call
      - request: host -> tool
        text: Cancel the token
      - action: backend -> process
        text: End the process, and remove the unfinished .venv
        stage: creation
      - reply: tool -> agent
        text: Cancelled by the user
    told: The user cancelled.
    happened: No environment is left behind, and the selection is unchanged.

  failed-creation:
    steps:
      - use: ask-to-create
      - use: create
      - reply: process -> backend
        text: Exit code 1, with its message
      - action: backend
        text: Remove the unfinished .venv
        stage: creation
      - reply: tool -> agent
        text: "Status failed at creation: the cause, and the other candidates"
    told: Creation failed, why, and what it could use instead.
    happened: Nothing changed, and no picker opened.

  failed-install:
    steps:
      - use: ask-to-install
      - reply: process -> backend
        text: Exit code 1, with pip's message
      - action: tool -> backend
        text: Read back what is installed
        stage: verification
      - reply: tool -> agent
        text: "Status failed at installation: the package, and pip's message"
    told: Which package is missing, and why.
    happened: The package is not installed.

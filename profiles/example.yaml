# yaml-language-server: $schema=../schemas/profile.schema.json
formatVersion: 1
title: The database tools
summary: >-
  An agent prepares a development database and changes it. The Databases extension does the work itself, with a SQLite
  file, or hands it to the Containers extension.

extensions:
  databases: { id: example.databases, title: Databases }
  containers: { id: example.containers, title: Containers }

states:
  containers:
    title: With containers
    description:
      text: Containers is installed and `databases.useContainers` is on.
      code: [useContainers]
    settings: { databases.useContainers: true }
    extensions: { containers: present }
  files:
    title: With files
    description: The setting is off, so a database is a SQLite file.
    settings: { databases.useContainers: false }
    extensions: { containers: present }

variants:
  not-installed:
    title: Setting on, Containers not installed
    settings: { databases.useContainers: true }
    extensions: { containers: absent }

lessons:
  - text: An approved call can still wait on a person. Auto-approval does not answer the questions of an extension.
    scenarios: [create]
    gaps: [server-wizard, replace-dialog]
  - text: With files, a migration that fails is reported as applied.
    scenarios: [failed-migration]
    gaps: [exit-code]

labels:
  hasComposeFile: { text: the project has a compose file, otherwise: the project has no compose file }
  useContainers: { text: containers are in use, otherwise: containers are not in use }
  call existsSync in createSqliteFile: { text: the file already exists, otherwise: the file is new }
  askForServer: Ask for the server and its port
  startContainer: Start the container
  seed: Load the seed file
  Connections.connect: Connect the workspace to the database

landmarks:
  not-connected: { at: Connections.current, outcome: falsy, text: The workspace has no database yet. }
  connected: { at: Connections.current, outcome: truthy, text: The workspace is connected to a database. }

scenarios:
  create:
    title: Create a database
    story: The agent asks for a database with some test data, in a workspace that has none.
    tool: prepare_database
    input: { name: shop, seedFile: seed.sql }
    via: [not-connected]
    expect: { ends: success }
    cases:
      - states: [containers]
        via:
          - { at: hasComposeFile, outcome: truthy, text: The project has a `compose.yaml`. }
          - { at: askForServer, outcome: truthy, text: The user answers what is asked. }
        expect: { waits: true }
        remark:
          text: The tool asks for quick creation, but a compose file starts the wizard all the same.
          gaps: [server-wizard]
      - states: [files]
        expect: { waits: false }
        remark:
          text: The seed file is never loaded, and the reply does not say so.
          gaps: [seed-ignored]
    ideal:
      create: [in-container, in-file]
    changes:
      - text: A conflict goes back to the agent as a result, so nothing waits on a person.
        gaps: [server-wizard, replace-dialog]
      - text: Both backends load the seed file, and the reply says whether that worked.
        gaps: [seed-ignored, seed-failure]
  failed-migration:
    title: A migration fails
    story: The agent applies a SQL file that has a mistake in it.
    tool: run_migration
    input: { file: add-orders.sql }
    via: [connected]
    expect: { waits: false, ends: failure-as-success }
    cases:
      - states: [containers]
        via:
          - { at: runSql, outcome: { exits: 1 }, text: "The SQL is wrong, so `psql` ends with code 1." }
      - states: [files]
        via:
          - { at: applySqliteFile, outcome: { exits: 1 }, text: "The SQL is wrong, so `sqlite3` ends with code 1." }
    ideal:
      migrate: [in-container, in-file]
    changes:
      - text: Both backends read the exit code, and a failure reaches the agent as an error.
        gaps: [exit-code, error-as-result]

workspaces:
  sqlite:
    needs: [sqlite3]
  seed:
    files:
      seed.sql: CREATE TABLE customers (name TEXT);
  compose:
    files:
      compose.yaml: 'services: {}'
  no-docker:
    # No container is started: `docker run` seems to work, and `docker exec` fails.
    programs:
      docker: test "$1" = run
    env:
      DOCKER_HOST: unix://${workspace}/no-such-socket
  bad-migration:
    files:
      add-orders.sql: CREATE TABEL orders (id INTEGER);
    calls:
      - { tool: prepare_database, input: { name: shop } }

replays:
  create:
    - states: [containers]
      workspaces: [no-docker, seed, compose]
    - states: [files]
      workspaces: [sqlite, seed]
      checks:
        - { text: The database has been created., file: shop.sqlite }
        - { text: It has no tables., command: 'test -z "$(sqlite3 shop.sqlite .tables)"' }
      gaps: [seed-ignored]
  failed-migration:
    - states: [containers]
      workspaces: [no-docker, bad-migration]
      gaps: [error-as-result]
    - states: [files]
      workspaces: [sqlite, bad-migration]
      checks:
        - { text: The table has not been made., command: 'test -z "$(sqlite3 shop.sqlite .tables)"' }
      gaps: [exit-code]

derivedGaps:
  server-wizard: { rule: blocks-on-ui, at: askForPort }
  replace-dialog: { rule: blocks-on-ui, at: call showWarningMessage in createSqliteFile }
  seed-ignored: { rule: unused-input, tool: create_database }
  seed-failure: { rule: swallowed-error, at: seed }
  exit-code: { rule: ignored-exit-code, tool: run_migration }
  error-as-result: { rule: failure-as-result, at: RunMigrationTool.invoke }

curatedGaps:
  wrong-database:
    title: A migration goes to the backend of the setting, whatever the database is
    severity: medium
    experience: >-
      After `databases.useContainers` is changed, the workspace is still connected to the old database, and a migration
      is sent to a backend that does not have it.
    code:
      - call useContainers in RunMigrationTool.invoke
      - Connections.current

arrangements:
  in-container:
    phase: target
    states: [containers]
    cast: { backend: containers }
    owners:
      intent: agent
      validation: databases
      creation: containers
      selection: databases
      installation: containers
      verification: databases
  in-file:
    phase: target
    states: [files]
    cast: { backend: databases }
    owners:
      intent: agent
      validation: databases
      creation: databases
      selection: databases
      installation: databases
      verification: databases

parts:
  approve:
    - approval: host -> user
      text: Allow this change?
    - request: host -> databases
      text: Run the tool

ideals:
  create:
    steps:
      - request: agent -> host
        text: Prepare the database shop, with seed.sql
        stage: intent
      - use: approve
      - action: databases
        text: Check that the name and the port are free
        stage: validation
      - choice:
          - when: something is in the way
            steps:
              - reply: databases -> agent
                text: Conflict, with what is in the way
          - when: all is free
            steps:
              - action: backend -> process
                text: Create the database
                stage: creation
              - action: backend -> process
                text: Load the seed file
                stage: installation
              - action: databases
                text: Connect the workspace to it
                stage: selection
              - action: databases
                text: Read its tables back
                stage: verification
              - reply: databases -> agent
                text: Ready, with its address
    told: Ready, or what is in the way.
    happened: The database exists with its data, or nothing changed.
  migrate:
    steps:
      - request: agent -> host
        text: Apply add-orders.sql
        stage: intent
      - use: approve
      - action: backend -> process
        text: Apply the file in a transaction
        stage: installation
      - reply: process -> backend
        text: Exit code 1
      - reply: databases -> agent
        text: Error, with the message of the database
    told: The migration failed, and why.
    happened: The database is unchanged.

questions:
  - question: Can an agent be told of a success that did not happen?
    answer:
      text: >-
        Yes. With files, a failed migration is reported as applied, and the seed file is ignored. With containers, a
        seed file that fails to load is only logged.
      gaps: [exit-code, seed-ignored, seed-failure]

behaviours:
  - name: Create the database
    code: [createSqliteFile, startContainer]
    should: containers
    why: Two backends need every fix twice. Files should remain only for machines that cannot run containers.
  - name: Remember the connection
    code: [Connections.connect]
    should: databases
    why: It is the one extension that is there in every state.

capabilities:
  - name: Load a seed file
    backends:
      Containers:
        support: partly
        note: { text: A failure is not reported., gaps: [seed-failure] }
      Files:
        support: no
        note: { text: The input is ignored., gaps: [seed-ignored] }

proposal:
  summary: Keep the tools, and let them return conflicts as data instead of asking a person.
  contracts:
    - owner: databases
      why: The agent can answer a conflict itself, by calling again with `replace` or with another port.
      entry:
        name: prepare_database
        displayName: Prepare a Database
        modelDescription: Reuses or creates the development database. It never asks the user anything.
        inputSchema:
          type: object
          properties:
            name: { type: string }
            seedFile: { type: string }
            port: { type: integer }
            replace: { type: boolean }
      result:
        type: object
        required: [status]
        properties:
          status: { enum: [ready, conflict] }
          address: { type: string }
  names:
    - tool: create_database
      transition: Stays, hidden.
      target: Removed.
      why: Only `prepare_database` calls it, for its approval prompt, which that tool can show itself.
  shapes:
    - name: Conflicts as data
      description: The contract above, beside today's other tools.
      closes: [{ text: The waits., gaps: [server-wizard, replace-dialog] }]
      tradeOff: The agent must read the result, and call again.
      tools: [{ contract: prepare_database }, { today: run_migration }, { today: describe_database }]
  tasks:
    - scenario: create
      request: Set up a database for this project and load seed.sql.
      passes: The tables exist, and no person was asked anything after the approval.
      states: [files]
      checks:
        - { text: The seed file has been loaded., command: "sqlite3 *.sqlite 'SELECT * FROM customers'" }

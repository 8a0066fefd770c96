# yaml-language-server: $schema=../schemas/profile.schema.json
formatVersion: 1
title: The Python environment tools

extensions:
  python: { id: ms-python.python, title: Python extension }
  envs: { id: ms-python.vscode-python-envs, title: Python Environments }

states:
  enabled:
    title: Enabled
    settings: { python.useEnvironmentsExtension: true }
    extensions: { envs: present }
  disabled:
    title: Disabled
    settings: { python.useEnvironmentsExtension: false }
    extensions: { envs: present }
  unavailable:
    title: Unavailable
    extensions: { envs: absent }

variants:
  unset:
    title: Setting left unset
    settings: { python.useEnvironmentsExtension: null }
    extensions: { envs: present }
  turned-off:
    title: Turned off in the Extensions view
    settings: { python.useEnvironmentsExtension: true }
    extensions: { envs: absent }
  failed:
    title: Enabled, but its activation fails
    settings: { python.useEnvironmentsExtension: true }
    extensions: { envs: fails }

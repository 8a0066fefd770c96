# yaml-language-server: $schema=../../schemas/profile.schema.json
formatVersion: 1

workspaces:
  always:
    settings:
      python.experiments.enabled: false
      python.languageServer: None
  python:
    needs: [python3]
  system-python:
    # Off the PATH go shims such as pyenv's, whose versions are only half known, and which therefore count as stable.
    env: { PATH: /usr/bin:/bin }
  offline:
    # pip asks no index. The only package that it can find is the one in `wheels`.
    env: { PIP_NO_INDEX: '1', PIP_FIND_LINKS: '${workspace}/wheels', PIP_DISABLE_PIP_VERSION_CHECK: '1', UV_OFFLINE: '1' }
  venv:
    needs: [python3]
    commands: [python3 -m venv --without-pip .venv]
  second-venv:
    commands: [python3 -m venv --without-pip .venv-other]
  pip:
    commands: ['for environment in .venv*; do "$environment/bin/python" -m ensurepip; done']
  another-active:
    # An environment in the folder counts as selected, unless another interpreter is the active one.
    commands: [python3 -m venv --without-pip "$HOME/shared"]
    settings: { python.defaultInterpreterPath: '${env:HOME}/shared/bin/python' }
  selected:
    calls:
      - tool: configure_python_environment
        input: { pythonPath: '${workspace}/.venv/bin/python' }
  wheel:
    needs: [python3]
    # An empty package of our own stands in for `requests`.
    files:
      wheels/source/requests.py: ''
      wheels/source/requests-0.dist-info/METADATA: "Metadata-Version: 2.1\nName: requests\nVersion: 0\n"
      wheels/source/requests-0.dist-info/WHEEL: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
      wheels/source/requests-0.dist-info/RECORD: ''
    commands: [cd wheels/source && python3 -m zipfile -c ../requests-0-py3-none-any.whl *]
  program:
    files:
      main.py: |
        import sys
        open("ran-with.txt", "w").write(sys.executable)
      test_main.py: |
        import unittest

        class Main(unittest.TestCase):
            def test_runs(self):
                import main
  requirements:
    files:
      requirements.txt: requests
  poetry:
    needs: [poetry]
    files:
      pyproject.toml: |
        [tool.poetry]
        package-mode = false

        [tool.poetry.dependencies]
        requests = { path = "wheels/requests-0-py3-none-any.whl" }
  conda:
    needs: [conda]
  no-venv-module:
    needs: [python3]
    files:
      .broken/venv.py: raise ModuleNotFoundError("No module named 'venv'")
    env: { PYTHONPATH: '${workspace}/.broken' }
  native-locator:
    # Python Environments, and `python.locator: native`, find interpreters with this program.
    needsInBuild: [python-env-tools/bin/pet]

# Every scenario has an entry for every state, so that none installs into a Python of the machine's own.
replays:
  reuse:
    - states: &legacy [disabled, unavailable]
      workspaces: [venv, selected]
      checks: &names-venv
        - { text: The reply names the interpreter of `.venv`., reply: .venv/bin/python }
    - workspaces: [native-locator, venv, selected]
  by-path:
    - states: *legacy
      workspaces: [venv]
      input: &path { pythonPath: '${workspace}/.venv/bin/python' }
      checks: *names-venv
    - workspaces: [native-locator, venv]
      input: *path
  create:
    - workspaces: [native-locator, python, offline]
      checks:
        - { text: An environment has been created., file: .venv/pyvenv.cfg }
  create-waits:
    - states: *legacy
      workspaces: [native-locator, offline, wheel, requirements]
    - skip: No workspace is defined in which poetry is the project's manager.
  ambiguous:
    - states: *legacy
      workspaces: [venv, second-venv, another-active]
      answers:
        - { prompt: Select Interpreter, choose: .venv-other }
      checks:
        - { text: The reply names the environment that was picked., reply: .venv-other/bin/python }
    - workspaces: [native-locator, venv, second-venv, another-active]
  install:
    - states: *legacy
      workspaces: [offline, venv, pip, wheel, selected]
      checks:
        - { text: The package imports., command: .venv/bin/python -c 'import requests' }
    - workspaces: [native-locator, offline, venv, pip, wheel, selected]
  install-nothing:
    - states: *legacy
      workspaces: [offline, venv, selected]
    - workspaces: [native-locator, offline, venv, pip, selected]
  create-with-packages:
    - workspaces: [native-locator, python, offline]
  cancel:
    - skip: A replay presses Stop only at a prompt, and this story has none.
  failed-creation:
    - workspaces: [native-locator, offline, no-venv-module]
  failed-install:
    - states: *legacy
      workspaces: [offline, venv, pip, selected]
      checks:
        - text: pip works, and the package is not there.
          command: .venv/bin/python -m pip --version && ! .venv/bin/python -m pip show no-such-package
      gaps: [pip-exit-code]
    - workspaces: [native-locator, offline, venv, pip, selected]
  backends:
    - states: *legacy
      workspaces: [python, system-python, offline]
      answers:
        - { prompt: Configure a Python Environment, dismiss: true }
      checks:
        - { text: No environment has been created., noFile: .venv }
      gaps: [nothing-is-stable]
    - workspaces: [native-locator, python, offline]

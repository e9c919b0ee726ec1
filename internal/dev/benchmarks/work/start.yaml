nodes:
  - {id: setup, type: configurator, script: 'variables = {"Answer": 6 * 7}'}

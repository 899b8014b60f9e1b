sources += files(
    'document.c',
    'json.c',
    'merge.c',
    'move.c',
    'override.c',
    'sweep.c',
    'variables.c',
    'yaml.c',
    'yaml_traps.c',
)

# The library carries the shipped presets as a C table.
sources += custom_target('shipped', output: 'shipped.c', depfile: 'shipped.d',
                         command: [python, files('embed.py'), meson.project_source_root() / 'presets',
                                   '@OUTPUT@', '@DEPFILE@'])

sources += files(
    'document.c',
    'json.c',
    'merge.c',
    'move.c',
    'override.c',
    'spelling.c',
    'sweep.c',
    'variables.c',
    'yaml.c',
    'yaml_traps.c',
)

# The library carries the shipped presets, and other texts, as C tables.
embed = [python, files('embed.py'), '@OUTPUT@', '@DEPFILE@']
sources += custom_target('shipped', output: 'shipped.c', depfile: 'shipped.d',
                         command: [embed, 'reel_shipped_presets', meson.project_source_root() / 'presets', '*.yaml'])

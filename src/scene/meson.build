sources += files(
    'bodies.c',
    'geometry.c',
    'items.c',
    'names.c',
    'scene.c',
    'state.c',
    'target.c',
)

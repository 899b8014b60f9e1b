sources += files(
    'arena.c',
    'curve.c',
    'color.c',
    'error.c',
    'field.c',
    'formula.c',
    'formula_parse.c',
    'infile.c',
    'node.c',
    'number.c',
    'outfile.c',
    'pool.c',
    'suggest.c',
    'template.c',
    'types.c',
)
subdir('curves')

sources += files(
    'arena.c',
    'curve.c',
    'error.c',
    'formula.c',
    'formula_parse.c',
    'infile.c',
    'node.c',
    'number.c',
    'outfile.c',
    'suggest.c',
)
subdir('curves')

sources += files(
    'arena.c',
    'error.c',
    'formula.c',
    'formula_parse.c',
    'infile.c',
    'node.c',
    'number.c',
    'outfile.c',
    'suggest.c',
)

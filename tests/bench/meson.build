baseline = executable('baseline', 'baseline.c', dependencies: [cc.find_library('m'), dependency('cairo')])

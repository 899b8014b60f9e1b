baseline = executable('baseline', 'baseline.c', dependencies: [cc.find_library('m'), dependency('cairo')])

floor_hooks = []
foreach name : ['encoder_sample', 'encoder_write', 'encoder_finish']
    floor_hooks += '-Wl,--wrap=reel_' + name
endforeach

alias_target('bench-programs', springreel, baseline,
    executable('floor', 'floor.c', dependencies: internals_dep, link_args: floor_hooks, build_by_default: false),
    executable('serial', 'serial.c', dependencies: internals_dep, link_args: '-Wl,--wrap=reel_pool_run',
               build_by_default: false),
    executable('player', 'player.c', dependencies: internals_dep, build_by_default: false),
)

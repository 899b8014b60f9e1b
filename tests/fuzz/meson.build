# Ordinary builds replay the cases kept under cases/; the script `run` builds the same targets with libFuzzer.
fuzzing = get_option('fuzzing')
foreach name : ['color', 'curve', 'formula', 'preset', 'recording']
    link_args = (fuzzing ? ['-fsanitize=fuzzer'] : []) + (name == 'preset' ? ['-Wl,--wrap=reel_node_path'] : [])
    target = executable('fuzz_' + name, name + '.c', 'target.c', fuzzing ? [] : 'replay.c',
                        dependencies: internals_dep, link_args: link_args)
    if not fuzzing
        test('fuzz_' + name, target, args: meson.current_source_dir() / 'cases' / name, env: test_env,
             suite: 'unit', timeout: 600)
    endif
endforeach

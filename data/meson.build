# What is installed beside the program. The program writes it all, from its own tables.
share = get_option('datadir')
products = {
    'springreel.1': [['generate', 'man1'], get_option('mandir') / 'man1'],
    'springreel.5': [['generate', 'man5'], get_option('mandir') / 'man5'],
    'springreel.bash': [['generate', 'bash'], share / 'bash-completion/completions'],
    '_springreel': [['generate', 'zsh'], share / 'zsh/site-functions'],
    'springreel.fish': [['generate', 'fish'], share / 'fish/vendor_completions.d'],
    'preset.schema.json': [['schema'], share / 'springreel'],
}

if meson.can_run_host_binaries()
    foreach file, recipe : products
        custom_target(file, output: file, command: [springreel, recipe[0]], capture: true,
                      install: true, install_dir: recipe[1])
    endforeach
endif

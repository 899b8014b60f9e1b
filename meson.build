project('springreel', 'c', version: '0.1.0', license: 'MIT', meson_version: '>= 0.61',
        default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-DREEL_VERSION="@0@"'.format(meson.project_version()), language: 'c')
add_project_arguments(cc.get_supported_arguments(
    '-ffp-contract=off', # The same motion on every processor.
    '-fno-math-errno', '-fno-trapping-math', # Lets pixel loops vectorise; results are unchanged.
    '-Wconversion', '-Wno-sign-conversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow',
    '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings',
    '-Wno-psabi', '-Wno-missing-field-initializers',
), language: 'c')

python = import('python').find_installation()
glib = dependency('glib-2.0', version: '>= 2.68', include_type: 'system')
libraries = [glib, cc.find_library('m'), cc.find_library('csv'), dependency('threads')]
foreach name : ['cairo', 'pangocairo', 'pangoft2', 'fontconfig', 'freetype2', 'yaml-0.1', 'jansson',
                'libavcodec', 'libavformat', 'libavutil', 'libswscale', 'libswresample']
    libraries += dependency(name, include_type: 'system')
endforeach

public_headers = include_directories('include')
private_headers = include_directories('include', 'src')

sources = []
foreach folder : ['core', 'preset', 'scene', 'timeline', 'physics', 'render', 'encode', 'pipeline']
    subdir('src' / folder)
endforeach

# Unit tests link the internals; everything else sees only the exported names.
internals = static_library('internals', sources, include_directories: private_headers,
                           dependencies: libraries, gnu_symbol_visibility: 'hidden', pic: true)
internals_dep = declare_dependency(link_with: internals, include_directories: private_headers,
                                   dependencies: libraries)

libspringreel = shared_library('springreel', link_whole: internals, dependencies: libraries,
                               version: meson.project_version(), install: true)

install_headers('include/springreel.h')

# Named by flags, so that users of the shared library need none of its dependencies' development files.
import('pkgconfig').generate(name: 'springreel', description: 'Renders exact animation clips from short presets',
                             libraries: ['-L${libdir}', '-lspringreel'])

subdir('src/cli')
subdir('data')

if get_option('tests')
    subdir('tests')
endif

# Adds the code of every set and target to `capi_parts`.
#
# A unit is one run of the compiler, on some sets of one scheme. Each costs seconds before it comes
# to its sets, so there are only as many as eight cores need. Sets over one prime share most of
# their code, and so belong in one unit.
schemes = {
  '': {'code': 'Implementation', 'units': [['511', '512', '1024'], ['2048', '4096']]},
  'sqisign_': {'code': 'SqisignImplementation', 'units': [['1', '3'], ['5']]},
}

ctidh_sets = []
foreach prefix, scheme : schemes
  units = []
  all_sets = []
  foreach candidates : scheme['units']
    sets = []
    foreach set : candidates
      sets += prefix.strip('_') + set in get_option('capi') ? set : []
    endforeach
    units += sets == [] ? [] : [sets]
    all_sets += sets
  endforeach
  ctidh_sets += prefix == '' ? all_sets : []

  foreach capi_target : capi_targets
    # Portable code has one field for each prime, where the other targets have two.
    own_units = capi_target == 'portable' and units != [] ? [all_sets] : units
    functions = []
    foreach sets : capi_target in built_targets ? own_units : []
      function = f'find_@prefix@' + '_'.join(sets)
      functions += function
      capi_parts += {
        f'@capi_target@-@prefix@' + '-'.join(sets): {
          'target': capi_target,
          'sources': files(f'../@prefix@implementation.cpp'),
          'flags': ['-DISOSIMD_UNIT=' + function, '-DISOSIMD_SETS=' + ','.join(sets)],
        },
      }
    endforeach
    capi_parts += {
      f'@capi_target@-@prefix@entry': {
        'target': capi_target,
        'sources': files('../entry.cpp'),
        'flags': [
          f'-DISOSIMD_ENTRY=capi_@prefix@@capi_target@',
          '-DISOSIMD_CODE=' + scheme['code'],
          functions == [] ? [] : '-DISOSIMD_UNITS=' + ','.join(functions),
        ],
      },
    }
  endforeach
endforeach

capi_parts += {
  'key-spaces': {
    'target': 'portable',
    'sources': files('../key_space.cpp'),
    'flags': ['-DISOSIMD_SETS=' + ','.join(ctidh_sets == [] ? ['0'] : ctidh_sets)],
  },
}

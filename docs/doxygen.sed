# Users never write the inline namespace.
s/::inline ISOSIMD_TARGET//
# Doxygen 1.9 misreads friend classes, and a qualified name in a trailing constraint.
s/^ *friend [^(]*;//
s/^ *requires [A-Za-z_]+::[A-Za-z_:]+$//

\\ Bases, pairings, coordinates and logarithms, for compare.gp. Points lie on the twist by B, which
\\ is 1 for the curve itself. Those of a twist reach the calculator as x-coordinates alone.

check_basis(order) =
{
  my(n = size(order), B = side([6 * one, p + 1], n)[3]);
  compare(concat(["basis"], order), concat([c[1] | c <- chosen], [any(), 2 * one]), a -> [a],
    (a, r) -> my(E = twisted(a, B), [x_p, x_q, x_d] = r[2]);
              if (!r[1], expect(r[2] == 0 && !(is_smooth(a) && is_supersingular(curve(a))));
                         return(0));
              my([P, Q] = [point_above(a, B, x) | x <- [x_p, x_q]]);
              expect(has_order(a, x_p, n) && has_order(a, x_q, n));
              expect(B * x_d == ellsub(E, P, Q)[1] || B * x_d == elladd(E, P, Q)[1]);
              expect(has_unit_order(ellweilpairing(E, P, Q, n), n));
              expect(n % 2 || x_multiple(a, x_q, n / 2) == 0);
              1);
}

kills(n, E, P) = ellisoncurve(E, P) && #ellmul(E, P, n) == 1;

\\ A case is [a, B, P, Q, whether the input describes these points].
judge_pairings(n, c, r) =
{
  my([a, B, P, Q, is_own] = c, E = twisted(a, B));
  if (!is_own || !ellisoncurve(E, Q) || !kills(n, E, P), expect(r == 0); return(0));
  expect(r[1] == if (kills(n, E, Q), ellweilpairing(E, P, Q, n), 0));
  expect(r[2] == if (q % n == 1, elltatepairing(E, P, Q, n)^(q \ n), 0));
  r[1] != 0;
}

\\ A case is [a, B, R, P, Q]. `seen` keeps what the input tells of a point.
judge_coordinates(n, seen, c, r) =
{
  my([a, B, R, P, Q] = c, E = twisted(a, B), [valid, m, k] = r[1]);
  expect(valid == (kills(n, E, R) && kills(n, E, P) && kills(n, E, Q)
                   && has_unit_order(ellweilpairing(E, P, Q, n), n)));
  if (valid, expect(max(m, k) < n);
             expect(same(seen(elladd(E, ellmul(E, P, m), ellmul(E, Q, k))), seen(R))));
  valid;
}

send_basis(c, P, Q) = x_basis(twisted(c[1], c[2]), P, Q) / c[2];
has_basis(c, P, Q) =
{
  my(E = twisted(c[1], c[2]));
  ellisoncurve(E, P) && ellisoncurve(E, Q) && is_affine(x_basis(E, P, Q));
}

check_pairings(order) =
{
  my(n = size(order), l = vecmax(factor(n)[, 1]), pairs = List(), triples = List());
  foreach (suited(n), c,
    my(a = c[1], [E, N, B] = side(c, n), [P, Q] = torsion_pair(c, n), O = [0]);
    my(low = R -> ellmul(E, R, n / l), foreign = any_point(E), is_short = n < 2^32);
    my(mixed = elladd(E, ellmul(E, P, random(n)), ellmul(E, Q, random(n))));
    my(halves = [[B * x, 0 * one] | x <- two_torsion(a)], origin = halves[1]);
    my(rare = [[P, low(Q)], [P, ellneg(E, P)], [P, ellmul(E, P, 3)], [foreign, Q], [origin, P],
               [Q, origin], [P, elladd(E, P, origin)], [low(P), low(P)], [foreign, foreign],
               [P, O], [O, Q], [O, O], [foreign, O], [O, foreign], [P, foreign + [0, 1]]]);
    rare = concat(rare, [[T, T] | T <- halves]);
    my(usual = [[P, Q], [Q, mixed], [P, foreign], [low(P), Q], [P, P]]);
    foreach (concat(usual, if (is_short, rare, [])), v, listput(pairs, [a, B, v[1], v[2], 1]));
    if (p > 2^16, listput(pairs, [a, B, P, Q, 0]));
    rare = [O, P, ellneg(E, Q), low(Q), origin, ellsub(E, P, Q), elladd(E, P, Q)];
    foreach (concat([mixed, foreign], if (is_short, rare, [])), R,
      listput(triples, [a, B, R, P, Q]));
    listput(triples, [a, B, P, P, ellmul(E, Q, l)]);
    if (is_short, listput(triples, [a, B, foreign, foreign, foreign])));
  [pairs, triples] = [Vec(pairs), Vec(triples)];

  compare(concat(["pairings"], order), [c | c <- pairs, has_basis(c, c[3], c[4])],
    c -> concat([c[1]], send_basis(c, c[3], c[4]) + [0, 0, !c[5] * any()]),
    (c, r) -> judge_pairings(n, c, r));
  compare(concat(["pairings"], order), [2, -2], a -> [a, 0, -a / 2, -a / 2],
    (a, r) -> expect(r == 0); 0);
  compare(concat(["full_pairings"], order), [c | c <- pairs, c[2] == 1 && c[5]],
    c -> concat([send_curve(c[1]), send_point(c[3]), send_point(c[4])]),
    (c, r) -> judge_pairings(n, c, r));
  compare(concat(["coordinates"], order), [c | c <- triples, has_basis(c, c[4], c[5])],
    c -> concat([[c[1]], send_x(if (#c[3] == 1, oo, c[3][1] / c[2])), send_basis(c, c[4], c[5])]),
    (c, r) -> judge_coordinates(n, x_of, c, r));
  compare(concat(["full_coordinates"], order), [c | c <- triples, c[2] == 1],
    c -> concat([c[1]], concat(apply(send_point, c[3 .. 5]))),
    (c, r) -> judge_coordinates(n, P -> P, c, r));
}

check_logarithm(order) =
{
  my(n = size(order), g = one, ells = factor(n)[, 1]~);
  if ((q - 1) % n == 0, until (has_unit_order(g, n), g = nonzero()^((q - 1) / n)));
  compare(concat(["logarithm"], order),
    concat([[[g^k, g] | k <- [0, 1, n - 1, random(n), random(n)]],
            [[g^(n / l), g] | l <- ells], [[g^l, g^l] | l <- ells],
            [[any(), g], [0 * one, g], [g, any()], [one, 0 * one]]]), c -> c,
    (c, r) -> expect(r[1] == (c[1]^n == 1 && has_unit_order(c[2], n)));
              if (r[1], expect(r[2] < n && c[2]^r[2] == c[1]));
              r[1]);
}

{
  foreach (orders, order,
    if (degree == 2 && has_room([6 * one, p + 1], size(order)), check_basis(order));
    check_pairings(order);
    check_logarithm(order));
  check_logarithm([0, 1]);
}

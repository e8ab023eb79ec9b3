\\ The curves, points and orders to ask about. `counted` holds pairs of a and its `annihilator`.

walk(a, count) =
{
  for (n = 1, count,
    my(r = two_torsion(a)[^1]);
    if (#r == 2, a = 2 - 4 * r[1 + random(2)]^2));
  a;
}

\\ Every model of j = 1728 and of j = 0, and ordinary curves where their points can be counted.
special = concat(coefficients(1728 * one), coefficients(0 * one));
{
  counted = concat([special, [6 * one], [walk(6 * one, 20) | n <- [1 .. repeats]],
                    [any() | n <- [1 .. if (p < 2^16, 16, is_small, 1, 0)]]]);
  counted = [[a, annihilator(a)] | a <- Set(counted), is_smooth(a)];
  curves = concat([[c[1] | c <- counted], [any(), any(), 2 * one, -2 * one]]);
}
smooth_curves = [a | a <- curves, is_smooth(a)];

\\ Isogenies and pairings get one of a and -a; over a large field, j = 1728, j = 0 and one more.
chosen = [c | c <- counted, !setsearch(Set(special), c[1]) || c[1] == least([c[1], -c[1]])];
general = [walk(6 * one, if (degree == 2, 30, 0)), p + 1];
if (!is_small, chosen = concat([c | c <- chosen, c[1]^3 == 3 * c[1]], [general]));

\\ The identity, the points of order 2, those of order 4 above (0, 0), and two more.
notable_xs(a) = concat([[oo, one, -one, any(), any()], two_torsion(a)]);
notable_points(a) =
{
  my(E = curve(a), P = any_point(E));
  concat([[[0], P, ellneg(E, P), any_point(E)], [[x, 0 * one] | x <- two_torsion(a)]]);
}

\\ Where points of order n are sought: [E, its annihilator, B]. That is the curve, unless n divides
\\ only the p - 1 of a supersingular curve's twist over Fp2.
non_square = one; while (issquare(non_square), non_square = any());
is_twisted(c, n) = degree == 2 && c[2] == p + 1 && (p + 1) % n && (p - 1) % n == 0;
side(c, n) =
{
  if (is_twisted(c, n), [twisted(c[1], non_square), p - 1, non_square], [curve(c[1]), c[2], one]);
}
has_room(c, n) = c[2] % n == 0 || is_twisted(c, n);

\\ Whatever order a random point has at the primes of n, cut down to divide n.
into_torsion(E, P, N, n) =
{
  if (degree == 2 && abs(N - p) == 1 && N % n == 0, return(ellmul(E, P, N / n)));
  my(ells = factor(n)[, 1], part = vecprod([l^valuation(N, l) | l <- ells]));
  P = ellmul(E, P, N / part);
  foreach (ells, l,
    my(rest = part / l^valuation(part, l) * l^valuation(n, l), R = ellmul(E, P, rest));
    while (#R > 1, R = ellmul(E, R, l); rest *= l);
    P = ellmul(E, P, l^(valuation(rest, l) - valuation(n, l))));
  P;
}

\\ Over Fp, the point may lie on the twist. It has order n, if a few tries find one.
torsion_x(c, n) =
{
  my(x);
  for (try = 1, if (has_room(c, n), 6, 1),
    my([E, N, B] = side(c, n), P);
    if (degree == 1, [E, P, B] = lifted(c[1], any()), P = any_point(E));
    P = into_torsion(E, P, N, n);
    x = if (#P == 1, oo, P[1] / B);
    if (has_order(c[1], x, n), break));
  x;
}

\\ A point, and its multiple by each prime of n.
with_multiples(a, x, n) = concat([x], [x_multiple(a, x, l) | l <- factor(n)[, 1]~]);

\\ A pair in E[n] on `side(c, n)`, which is a basis if a few tries find one.
torsion_pair(c, n) =
{
  my([E, N] = side(c, n), P, Q, xs = two_torsion(c[1]));
  if (n == 2 && #xs == 3, return([[x, 0 * one] | x <- xs[^(1 + random(3))]]));
  for (try = 1, if (q % n == 1 && has_room(c, n), 16, 1),
    [P, Q] = [into_torsion(E, any_point(E), N, n) | k <- [1, 2]];
    if (has_unit_order(ellweilpairing(E, P, Q, n), n), break));
  [P, Q];
}

x_basis(E, P, Q) = apply(x_of, [P, Q, ellsub(E, P, Q)]);
is_affine(xs) = #[x | x <- xs, x === oo] == 0;

\\ The exponents at which degree l is tested: the shortest chains, and the longest that there are.
exponents(l) =
{
  my(most = vecmax([valuation(c[2], l) | c <- chosen, c[2] == p + 1 || is_small]));
  if (p < 2^16, most = min(most, 4));
  if (is_small || most < 4, [1 .. most], l == 2, [1, 2, 3, most], [1, most]);
}

\\ An order is [l, e] for the functions that take L, and [0, n] for those that take an `Order`.
size(order) = if (order[1], order[1]^order[2], order[2]);
smooth_part(n, bound) = vecprod([l^valuation(n, l) | l <- primes([2, bound])]);
{
  my(any_size = [if (degree == 2, p + 1, (p + 1) / 2), gcd(p + 1, 60), gcd(p + 1, 210)]);
  if (is_small, any_size = concat(any_size, [14, 2 * 131, 3^2 * 5^2 * 7]));
  if (p < 2^16, any_size = [6, 12, 14, 15, 35, 40, 53, 79]);
  if (degree == 2,
    my(short = smooth_part(p - 1, 131));
    any_size = concat(any_size, [short, short / 2, smooth_part(p - 1, 2500)]));
  orders = concat([[[l, e] | e <- exponents(l)] | l <- [2, 3, 5, 7, 131]]);
  orders = concat(orders, [[0, n] | n <- Set(any_size), n > 2]);
  if (degree == 2 && p % 3 == 1, orders = concat(orders, [[3, valuation(p - 1, 3)]]));
}

\\ The curves to try with order n. Those that lack it are left to the small fields, and the longest
\\ computations get one curve each.
suited(n) =
{
  my(all = [c | c <- chosen, is_small || has_room(c, n)]);
  if (p > 2^256 && n > 2^32, [all[1 + random(#all)]], all);
}

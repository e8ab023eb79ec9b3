\\ Compares points, scalars and the short Weierstrass form with PARI over one field. It questions
\\ point_calculator.cpp.

read("tests/pari/field.gp");

some_curves = if (is_small, smooth_curves, [c[1] | c <- chosen]);
singular = [2 * one, -2 * one];
integer_bound = 256^(degree * ((logint(p, 2) + 8) \ 8));
any_integer() = random(integer_bound);
unpacked(v) = if (v[1], v[2], "none");

\\ Elements

part(x, k) = polcoef(x.pol, k);

\\ The roots that power.hpp and fp2_functions.hpp promise.
prime_root(x) =
{
  my(s = valuation(p - 1, 2), t = (p - 1) >> s, n = 2, root = Mod(x, p)^((t + 1) / 2));
  while (issquare(Mod(n, p)), n++);
  for (k = 0, 2^(s - 1) - 1, if (root^2 == x, return(root)); root *= Mod(n, p)^t);
  error("no root of ", x);
}
is_promised_root(x, root) =
{
  if (degree == 1, return(part(root, 0) == prime_root(part(x, 0))));
  my([a, b] = Mod([part(x, 0), part(x, 1)], p), t = if (b, (a + prime_root(a^2 + b^2)) / 2, a));
  root^2 == x && part(root, !issquare(t)) == t^((p + 1) / 4);
}

{
  my(xs = concat([0, 1, -1, 2, i, -i, 2 * i, i + 1, i + 2] * one, [any() | n <- [1 .. 24]]));
  compare(["element"], concat([[[x, y, any_integer()] | y <- [x, x + 1, x - i, any()]] | x <- xs]),
    c -> c,
    (c, r) -> my([x, y, k] = c);
              expect(r[1] == if (part(x, 0), part(x, 0), part(x, 1)) % 2);
              expect(r[2] == (rank(x) < rank(y)) && r[4] == x^k);
              if (issquare(x), expect(is_promised_root(x, r[3])));
              issquare(x));
}

check_unit_order(n) =
{
  my(roots = [nonzero()^((q - 1) / gcd(n, q - 1)) | k <- [1 .. 12]]);
  compare(["unit_order", n], concat(roots, [0, 1, -1, any()] * one), x -> [x],
    (x, r) -> expect(r[1] == has_unit_order(x, n)); r[1]);
}

foreach ([1, 2, 4, 35, gcd(q - 1, 2^5 * 3^4 * 5^2 * 7)], n, check_unit_order(n));

\\ Points as values

\\ As Sage prints a point, but with PARI's spelling of each element.
is_text_of(text, coordinates) =
{
  eval(Str("[", strjoin(strsplit(strchr(Vecsmall(text)[2 .. -2]), " : "), ","), "]")) * one
    == coordinates;
}

{
  my(xs = notable_xs(6 * one), pairs = concat([[[send_x(u), send_x(v)] | v <- xs] | u <- xs]));
  compare(["x_values"], concat(pairs, [[[0, 0], [0, 0]], [[0, 0], [1, 0]], [[1, 1], [0, 0]]]),
    concat,
    (c, r) -> my([u, v] = apply(got_x, c), is_point = c[1] != 0);
              expect(r[1] == (u === oo) && r[2] == (is_point && same(u, v)));
              expect(r[3 .. 4] == if (c[1][2] != 0, [1, u], [0, 0]));
              expect(is_text_of(r[5], if (!is_point, [0, 0], u === oo, [1, 0], [u, 1])));
              is_point);
}

is_point_of(a, P) = is_smooth(a) && ellisoncurve(curve(a), P);

judge_group_law(c, r) =
{
  my([a, P, b, Q] = c, E = curve(a), has_both = a == b && is_point_of(a, P) && is_point_of(a, Q));
  expect(r[1] == is_point_of(a, P) && r[3] == (has_both && same(P, Q)));
  if (!r[1], expect(r[1 .. 9] == 0 && r[10] == "(0 : 0 : 0)"); return(0));
  expect(r[2] == (#P == 1) && same(got_point(r[4]), ellneg(E, P)));
  expect(r[7 .. 9] == if (#P == 1, [0, 0, 0], [1, P[1], P[2]]));
  expect(is_text_of(r[10], if (#P == 1, [0, 1, 0], [P[1], P[2], 1])));
  if (!has_both, expect(r[5 .. 6] == 0); return(0));
  expect(same(apply(got_point, r[5 .. 6]), [elladd(E, P, Q), ellsub(E, P, Q)]));
  1;
}

{
  my(origin = [0, 0] * one, cases = List([[a, origin, a, origin] | a <- singular]));
  foreach ([c[1] | c <- chosen][1 .. min(#chosen, 6)], a,
    my(points = notable_points(a), off = [any(), any()]);
    foreach ([[a, off, a, points[2]], [a, [0], a, off], [a, origin, a + 1, origin]], c,
      listput(cases, c));
    foreach (points, P, foreach (points, Q, listput(cases, [a, P, a, Q]))));
  compare(["group_law"], cases,
    c -> concat([send_curve(c[1]), send_point(c[2]), [c[3]], send_point(c[4])]), judge_group_law);
}

check_scalars(big, formula) =
{
  my(cases = concat([[[a, P, any_integer()] | P <- notable_points(a)] | a <- some_curves]));
  compare(["scalars", big, formula], concat(cases, [[2 * one, [0], 1]]),
    c -> concat([[c[1]], send_point(c[2]), [c[3]]]),
    (c, r) -> my([a, P, k] = c, ks = [k, big, -3^37, p + 2, eval(formula)]);
              expect(r[6] == Str(k));
              if (!is_smooth(a), expect(r[1 .. 5] == 0); return(0));
              expect(same(apply(got_point, r[1 .. 5]), [ellmul(curve(a), P, n) | n <- ks]));
              1);
}

check_scalars(-random(2^70), "p-2^40");
if (is_small, check_scalars(p + 1, "0"));

\\ [m]P + [n]Q, on the curve or on its twist by B

judge_combination(big, c, r) =
{
  my([a, B, P, Q, m, n, offset] = c, E = twisted(a, B));
  my(corners = [P, Q, elladd(E, P, Q), ellsub(E, P, Q)]);
  my(x = (j, k) -> my(R = elladd(E, ellmul(E, P, j), ellmul(E, Q, k))); if (#R == 1, oo, R[1] / B));
  my(is_plain = #[R | R <- corners, #R == 1 || R[1] == 0] == 0);
  if (offset || !(is_plain || [P[2], Q[2]] == 0), expect(r[1 .. 3] == 0); return(0));
  expect(same(apply(got_x, r[1 .. 3]), [x(m, n), x(big, m), x(-5, big)]));
  \\ The ladder has a stricter precondition, which a basis of E[k] meets.
  if (c[8], expect(same(got_x(r[4]), x(1, big))));
  1;
}

check_combinations(big) =
{
  my(cases = List());
  foreach (some_curves, a,
    foreach ([one, non_square], B,
      my(E = twisted(a, B), [P, Q] = [any_point(E), any_point(E)], origin = [0, 0] * one);
      my(twos = [[B * x, 0 * one] | x <- two_torsion(a)]);
      my(pairs = concat([[P, Q], [P, ellneg(E, P)], [P, origin], [P, elladd(E, P, origin)]],
                        concat([[[S, T] | T <- twos] | S <- twos])));
      foreach (pairs, v,
        if (!is_affine(x_basis(E, v[1], v[2])), next);
        listput(cases, [a, B, v[1], v[2], any_integer(), any_integer(), 0, 0]));
      if (!is_affine(x_basis(E, P, Q)), next);
      listput(cases, [a, B, P, Q, random(2), random(2), 0, 0]);
      if (p > 2^16, listput(cases, [a, B, P, Q, 1, 1, nonzero(), 0]))));
  \\ In a short basis, the chain's corners pass through the identity.
  foreach (if (degree == 2, [4, 5, gcd(p - 1, 3 * 13)], []), k,
    foreach (suited(k), c,
      my([E, N, B] = side(c, k), [P, Q] = torsion_pair(c, k));
      if (k < 3 || !has_unit_order(ellweilpairing(E, P, Q, k), k), next);
      listput(cases, [c[1], B, P, Q, any_integer(), k * random(9), 0, 1])));
  compare(["combination", big], cases,
    c -> concat([send_curve(c[1]),
                 x_basis(twisted(c[1], c[2]), c[3], c[4]) / c[2] + [0, 0, c[7]], c[5 .. 6]]),
    (c, r) -> judge_combination(big, c, r));
}

check_combinations(-random(2^20));
if (is_small, check_combinations(random(2^70)));

\\ Orders

\\ The order of the point with this x, if it divides n and `Integers` can hold it.
order_within(a, x, n) =
{
  if (!is_smooth(a), return("none"));
  my([E, P] = lifted(a, x), order);
  if (#ellmul(E, P, n) > 1, return("none"));
  order = ellorder(E, P, [n, factor(n)]);
  if (order < integer_bound, order, "none");
}

{
  my(usual = factor(if (degree == 2, (q - 1) / 2, p + 1), 2^24));
  usual = vecprod([f[1]^f[2] | f <- usual~, f[1] < 2^24]);
  my(long = [a | a <- [3 .. if (p < 256, 40, 0)] * one, ellgroup(curve(a))[1] > 255]);
  if (p < 256 && #long == 0, error("no order is too long"));
  foreach (concat(chosen[1 .. min(#chosen, 8)], [[a, annihilator(a)] | a <- long]), c,
    my(a = c[1], N = smooth_part(c[2], 2500), points = notable_points(a));
    my(xs = notable_xs(a));
    xs = concat([xs, [x_multiple(a, xs[4], k) | k <- [6, c[2] / N]],
                 [x_multiple(a, any(), (p - 1) / smooth_part(p - 1, 2500)) | k <- [1 .. 4]]]);
    foreach (if (is_small, [N, 12, 1], [N]), n,
      compare(["order", n], concat([[a, x] | x <- xs], [[2 * one, oo]]),
        v -> concat(send_curve(v[1]), send_x(v[2])),
        (v, r) -> expect(same(unpacked(r[1 .. 2]), order_within(v[1], v[2], n)));
                  expect(same(unpacked(r[3 .. 4]), order_within(v[1], v[2], usual)));
                  r[1]));
    compare(["full_order", N], concat(points, [points[2] + [0, 1]]),
      P -> concat([a], send_point(P)),
      (P, r) -> my(order = if (is_point_of(a, P), order_within(a, x_of(P), N), "none"));
                expect(same(unpacked(r), order));
                r[1]));
}

\\ Random points differ, lie on their curves, and have y of either parity.
seen = List();
{
  my(cases = concat([singular, some_curves, vector(40, k, 6 * one)]));
  compare(["random"], cases, send_curve,
    (a, r) -> if (!is_smooth(a), expect(r[1] == 0); return(0));
              expect(ellisoncurve(curve(a), got_point(r[1])));
              listput(seen, r[1]);
              1);
  if (#Set(Vec(seen)) < 25 || #Set([part(P[2], 0) % 2 | P <- seen]) < 2, error("points repeat"));
}

\\ The short Weierstrass form. PARI writes the map (x, y) -> (u^2 x + r, u^3 y) as [u, r, 0, 0].

\\ Sage's model has the invariants -27 c4 and -54 c6, unless the curve is short already.
judge_weierstrass(c, r) =
{
  my([a, P, x] = c, E = curve(a), change = if (a == 0, [1, 0, 0, 0], [6, 12 * a, 0, 0]) * one);
  if (!is_smooth(a), expect(r == 0); return(0));
  expect(r[1] && r[2 .. 3] == if (a == 0, [1, 0], [-27 * E.c4, -54 * E.c6]));
  expect(ellchangecurve(ellinit(r[2 .. 3]), change)[1 .. 5] == E[1 .. 5]);
  expect(same(got_x(r[5]), if (x === oo, oo, change[1]^2 * x + change[2])));
  if (!ellisoncurve(E, P), expect([r[4], r[6]] == 0); return(0));
  expect(same([got_point(r[4]), got_point(r[6])], [ellchangepointinv(P, change), P]));
  1;
}

{
  my(cases = [[[a, P, x] | P <- concat(notable_points(a), [[any(), any()]]); x <- [oo, any()]]
              | a <- some_curves]);
  compare(["to_weierstrass"], concat(concat(cases), [[a, [0], oo] | a <- singular]),
    c -> concat([send_curve(c[1]), send_point(c[2]), send_x(c[3])]), judge_weierstrass);
}

judge_montgomery(c, r) =
{
  my([w, P, x] = c, W = ellinit(w), change = [r[3], r[4], 0, 0], models);
  expect(r[7] == (#W == 0) && r[8] == if (#W, W.j, 0));
  models = if (#W, [m[1] | m <- true_models(W, one)], []);
  expect(r[1] == (#models > 0));
  if (!r[1], expect(!is_smooth(r[2]) && r[3 .. 6] == 0); return(0));
  expect(r[2] == least(models) && ellchangecurve(W, change)[1 .. 5] == curve(r[2])[1 .. 5]);
  expect(same(got_x(r[6]), if (x === oo, oo, (x - r[4]) / r[3]^2)));
  expect(if (ellisoncurve(W, P), same(got_point(r[5]), ellchangepoint(P, change)), r[5] == 0));
  1;
}

\\ Montgomery curves in disguise and their twists, twists of j = 0 and j = 1728, and any curves.
{
  my(ws = List([[0, 0] * one, [-3, 2] * one]), cases = List(), count = if (is_small, 24, 4));
  foreach (some_curves, a,
    foreach ([nonzero()^2, non_square], d,
      listput(ws, [-27 * curve(a).c4 * d^2, -54 * curve(a).c6 * d^3])));
  for (k = 1, count, foreach ([[0, any()], [any(), 0], [any(), any()]], w, listput(ws, w * one)));
  foreach (ws, w,
    my(x = any(), ys = square_roots(x^3 + w[1] * x + w[2]));
    my(P = if (#ys, [x, ys[1]], random(2), [0], [x, any()]));
    listput(cases, [w, P, if (random(4), any(), oo)]));
  compare(["to_montgomery"], cases, c -> concat([c[1], send_point(c[2]), send_x(c[3])]),
          judge_montgomery);
}

require_cases(11, []);

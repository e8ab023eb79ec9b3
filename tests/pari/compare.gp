\\ Compares the curve functions of calculator.cpp with PARI over one field. Good and bad cases are
\\ shuffled, and so share groups of lanes.

read("tests/pari/field.gp");

\\ Multiples and sums

check_multiples(bits, k, word, signed) =
{
  my(bytes = bits \ 8 + 2);
  my(parameters = [bits, send_integer(k, logint(k + 1, 256) + 2), word, signed]);
  my(factors = c -> [c[3] % 2^bits, k, word, signed]);
  my(some = if (is_small, smooth_curves, bits > 64, [general[1]], [c[1] | c <- chosen]));
  compare(concat(["multiples"], parameters),
    concat([[[a, x, random(256^bytes)] | x <- notable_xs(a)] | a <- some]),
    c -> concat([send_curve(c[1]), send_x(c[2]), [send_integer(c[3], bytes)]]),
    (c, r) -> expect(same(apply(got_x, r), [x_multiple(c[1], c[2], n) | n <- factors(c)])); 1);
  compare(concat(["full_multiples"], parameters),
    concat([[[a, P, random(256^bytes)] | P <- notable_points(a)] | a <- some]),
    c -> concat([[c[1]], send_point(c[2]), [send_integer(c[3], bytes)]]),
    (c, r) -> my(E = curve(c[1]));
              expect(same(apply(got_point, r), [ellmul(E, c[2], n) | n <- factors(c)])); 1);
}

check_multiples(0, 0, 1, -1);
check_multiples(3, 1, 2, -6);
check_multiples(logint(p, 2) + 3, p, 2^64 - 1, -2^63);
check_multiples(9, p + 1, 0, 5);

check_power(order) =
{
  my(n = size(order), command = concat(["power"], order));
  my(xs = c -> concat([oo, 0 * one, any()], with_multiples(c[1], torsion_x(c, max(n, 2)), n)));
  compare(command, concat([[[c[1], x] | x <- xs(c)] | c <- suited(n)]),
    c -> concat(send_curve(c[1]), send_x(c[2])),
    (c, r) -> expect(r[1 .. 2] == [has_order(c[1], c[2], n), 0]);
              expect(!order[1] || same(got_x(r[3]), x_multiple(c[1], c[2], n)));
              r[1]);
  compare(command, [2, -2], a -> concat(send_curve(a), send_x(if (n > 1, 0, oo))),
    (a, r) -> expect(r[1 .. 2] == [0, 1]); 0);
}

foreach (concat(orders, [[2, 0], [5, 0], [0, 1]]), order, check_power(order));

is_lift(a, x, valid, P) =
{
  expect(valid == (is_smooth(a) && (x === oo || issquare(cubic(a, x)))));
  if (valid, expect(same(x_of(got_point(P)), x) && ellisoncurve(curve(a), got_point(P))));
  valid;
}

{
  compare(["lift"], concat([[[a, send_x(x)] | x <- notable_xs(a)] | a <- curves]), concat,
    (c, r) -> is_lift(c[1], c[2][1], r[3], r[4]); is_lift(c[1], got_x(c[2]), r[1], r[2]));
}

judge_sum(c, r) =
{
  my([a, P, Q] = c, E = curve(a), xs);
  expect(r[1] == (is_smooth(a) && ellisoncurve(E, P)));
  if (!r[1], expect(!r[4]); return(0));
  xs = x_basis(E, P, Q);
  expect(r[2] == same(P, Q) && same(got_point(r[3]), elladd(E, P, Q)));
  expect(r[4] == is_affine(xs) && (!r[4] || r[5] == xs));
  1;
}

{
  my(cases = List([[2 * one, [0, 0] * one, [0]]]));
  foreach (if (is_small, smooth_curves, [c[1] | c <- chosen]), a,
    my(points = notable_points(a));
    listput(cases, [a, [any(), any()], points[2]]);
    foreach (points, P, foreach (points, Q, listput(cases, [a, P, Q]))));
  compare(["sum"], cases, c -> concat([[c[1]], send_point(c[2]), send_point(c[3])]), judge_sum);

  \\ Each pair as it is, and with a difference that is not its own.
  cases = [[c[1], x_basis(curve(c[1]), c[2], c[3]), 1]
           | c <- Vec(cases), is_smooth(c[1]) && ellisoncurve(curve(c[1]), c[2])];
  cases = [c | c <- cases, is_affine(c[2])];
  compare(["lift_basis"], concat(cases, [[c[1], c[2] + [0, 0, 1], 0] | c <- cases]),
    c -> concat([c[1]], c[2]),
    (c, r) -> expect(r[1] || !c[3]);
              if (r[1], my(E = curve(c[1]), P = got_point(r[2]), Q = got_point(r[3]));
                        expect(ellisoncurve(E, P) && ellisoncurve(E, Q));
                        expect(x_basis(E, P, Q) == c[2]));
              r[1]);
}

\\ Models and the graph

own_models(a) = [m | m <- montgomery_models(curve(a), two_torsion(a)), issquare(m[2])];

\\ The codomain's model on which (0, 0) leads back, if it has one. The kernel is (x, 0).
neighbour(a, x) =
{
  my([E, back, B] = isogeny(a, x, 2, [0 * one]));
  [m[1] | m <- montgomery_models(E, back), issquare(B * m[2])];
}

{
  my(others = a -> concat([any(), 2 * one, -a], if (is_smooth(a), coefficients(curve(a).j), [])));
  compare(["isomorphism"], concat([[[a, b, any()] | b <- others(a)] | a <- curves]),
    c -> concat(c[1 .. 2], send_x(c[3])),
    (c, r) -> my(a = c[1], maps = []);
              if (is_smooth(a), maps = [m | m <- own_models(a), m[1] == c[2]]);
              expect(r[1] == (#maps > 0));
              if (r[1], expect(#[m | m <- maps, m[2 .. 3] == r[2 .. 3]] == 1);
                        expect(got_x(r[4]) == r[2] * c[3] + r[3]);
                        expect(c[1] != c[2] || r[2 .. 3] == [1, 0]));
              r[1]);

  my(many = concat(curves, [any() | n <- [1 .. 8 * repeats^3]]));
  compare(["canonical"], many, a -> [a],
    (a, r) -> expect(r == if (is_smooth(a), [1, least([m[1] | m <- own_models(a)])], [0, 0]));
              r[1]);

  compare(["from_j"], concat([[0, 1728] * one, many, [curve(a).j | a <- smooth_curves]]), j -> [j],
    (j, r) -> my(all = coefficients(j)); expect(r == if (#all, [1, least(all)], [0, 0])); r[1]);

  \\ The neighbours are the codomains, and from each of them (0, 0) leads back.
  compare(["graph"], [[a, random(2)] | a <- many], c -> c,
    (c, r) -> my(a = c[1], ahead = [neighbour(a, x) | x <- two_torsion(a)[^1], is_smooth(a)]);
              my(fits = (first, second) -> vecsum([b == first | b <- ahead[1]])
                                           && vecsum([b == second | b <- ahead[2]]));
              expect(r[1] == (#ahead == 2 && #ahead[1] > 0) && r[4] == r[1]);
              if (r[1], expect(fits(r[2], r[3]) || fits(r[3], r[2]));
                        expect(r[5] == r[2 + c[2]]));
              r[1]);
}

read("tests/pari/isogenies.gp");
read("tests/pari/pairings.gp");

require_cases(18 + (degree == 2), ["multiples", "full_multiples"]);

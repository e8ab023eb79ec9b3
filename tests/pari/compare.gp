\\ Compares every curve function with PARI over one field. tools/checks/pari.py sets p, degree,
\\ `calculator` and `scratch` first. Good and bad cases are shuffled, and so share groups of lanes.

setrand(1);
q = p^degree;
i = if (degree == 2, ffgen(Mod(1, p) * ('i^2 + 1), 'i), ffgen(p, 'i));
one = i^0;
is_small = p < 2^32;
repeats = if (is_small, 2, 1);
read("tests/pari/oracle.gp");
read("tests/pari/questions.gp");
read("tests/pari/cases.gp");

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

check_power(l, e) =
{
  compare(["power", l, e],
    concat([[[c[1], x] | x <- [oo, 0 * one, any(), torsion_x(c, l^max(e, 1))]] | c <- suited(l^e)]),
    c -> concat(send_curve(c[1]), send_x(c[2])),
    (c, r) -> expect(same([got_x(r[1]), r[2], r[3]],
                          [x_multiple(c[1], c[2], l^e), has_order(c[1], c[2], l^e), 0])); r[2]);
  compare(["power", l, e], [2, -2], a -> concat(send_curve(a), send_x(if (e, 0, oo))),
    (a, r) -> expect(r[2 .. 3] == [0, 1]); 0);
}

foreach (concat(orders, [[2, 0], [5, 0]]), n, check_power(n[1], n[2]));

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

{
  my(others = a -> concat([any(), 2 * one, -a], if (is_smooth(a), coefficients(curve(a).j), [])));
  compare(["isomorphism"], concat([[[a, b, any()] | b <- others(a)] | a <- curves]),
    c -> concat(c[1 .. 2], send_x(c[3])),
    (c, r) -> my(a = c[1], maps = []);
              if (is_smooth(a), maps = montgomery_models(curve(a), two_torsion(a)));
              maps = [m | m <- maps, m[1] == c[2]];
              expect(r[1] == (#maps > 0));
              if (r[1], expect(#[m | m <- maps, m[2 .. 3] == r[2 .. 3]] == 1);
                        expect(got_x(r[4]) == r[2] * c[3] + r[3]);
                        expect(c[1] != c[2] || r[2 .. 3] == [1, 0]));
              r[1]);

  my(many = concat(curves, [any() | n <- [1 .. 8 * repeats^3]]));
  compare(["canonical"], many, a -> [a],
    (a, r) -> expect(r == if (is_smooth(a), [1, least(coefficients(curve(a).j))], [0, 0])); r[1]);

  compare(["from_j"], concat([[0, 1728] * one, many, [curve(a).j | a <- smooth_curves]]), j -> [j],
    (j, r) -> my(all = coefficients(j)); expect(r == if (#all, [1, least(all)], [0, 0])); r[1]);

  \\ The neighbours are the codomains, and from each of them (0, 0) leads back.
  my(j_after = (a, x) -> isogeny(a, x, 2, [])[1].j);
  compare(["graph"], [[a, random(2)] | a <- many], c -> c,
    (c, r) -> my(a = c[1], xs = two_torsion(a)[^1]);
              expect(r[1] == (#xs == 2) && r[4] == r[1]);
              if (r[1], my(js = [curve(b).j | b <- r[2 .. 3]]);
                        expect(Set(js) == Set([j_after(a, x) | x <- xs]));
                        expect([j_after(b, 0 * one) | b <- r[2 .. 3]] == [1, 1] * curve(a).j);
                        expect(r[5] == r[2 + c[2]]));
              r[1]);
}

\\ Isogenies

\\ An x from the twist that lacks k, so that no kernel, however large, takes it to the identity.
opposite(a, k) =
{
  my(x, side = k === oo || issquare(cubic(a, k)));
  until (issquare(cubic(a, x)) != side, x = any());
  x;
}

passengers(a, k) =
{
  concat([opposite(a, k), opposite(a, k), any(), k, 0 * one], if (is_small, [oo, one, -one], []));
}
send_isogeny(c) = concat([send_curve(c[1]), send_x(c[2]), send_xs(c[3])]);

\\ Some isomorphism must take PARI's codomain and all its images to ours.
judge_isogeny(n, c, r) =
{
  my([a, k, xs] = c, E, twist, images = apply(got_x, r[3 .. -1]), u, v, scale, offset);
  if (!has_order(a, k, n), expect(!r[1]); return(0));
  [E, xs, twist] = isogeny(a, k, n, xs);
  if (!r[1], expect(n % 4 == 2 && #montgomery_models(E, roots(right_side(E))) == 0); return(0));
  u = [j | j <- [1 .. #xs], !(xs[j] === oo)];
  v = [j | j <- u, xs[j] != xs[u[1]]][1];
  scale = (images[v] - images[u[1]]) / (xs[v] - xs[u[1]]);
  offset = images[v] - scale * xs[v];
  expect(scale != 0 && cubic(r[2], scale * 'x + offset) == scale^3 * right_side(E));
  expect(same(images, [if (x === oo, oo, scale * x + offset) | x <- xs]));
  \\ An odd degree leaves no doubt about the twist.
  expect(n % 2 == 0 || issquare(scale * twist));
  1;
}

\\ A kernel of even order n that contains (0, 0), if a few tries find one.
above_origin(c, n) =
{
  my(x);
  for (try = 1, if (c[2] % n, 1, 8),
    x = torsion_x(c, n);
    if (x_multiple(c[1], x, n / 2) == 0, break));
  x;
}

kernel_cases(n) =
{
  my(cases = List([[2 * one, 0 * one], [-2 * one, oo]]));
  foreach (suited(n), c,
    my(kernels = [torsion_x(c, n) | k <- [1 .. repeats]]);
    if (n % 2 == 0, kernels = concat(kernels, [above_origin(c, n) | k <- [1 .. repeats]]));
    if (n > 1, kernels = concat(kernels, x_multiple(c[1], kernels[1], factor(n)[1, 1])));
    foreach (concat(kernels, [oo, 0 * one, any()]), k, listput(cases, [c[1], k])));
  [concat(c, [passengers(c[1], c[2])]) | c <- Vec(cases)];
}

\\ The dual must take the images to the multiples by n, and needs a basis.
check_dual(l, e, cases) =
{
  my(n = l^e, images = ask(["chain", l, e], cases, send_isogeny), duals = List());
  for (k = 1, #cases,
    my([a, kernel, xs] = cases[k], c = [c | c <- chosen, c[1] == a]);
    if (!images[k][1], next);
    my(wrong = if (random(2), kernel, any()));
    foreach (concat([wrong], [torsion_x(c[1], n) | j <- [1 .. repeats]]), complement,
      listput(duals, [a, kernel, complement, xs, apply(got_x, images[k][3 .. -1])])));
  compare(["dual", l, e], duals, c -> concat([send_curve(c[1]), send_xs(c[2 .. 3]), send_xs(c[5])]),
    (c, r) -> my([a, kernel, complement, xs] = c[1 .. 4], is_basis = has_order(a, complement, n));
              if (is_basis && e > 0,
                my(low = x_multiple(a, kernel, n / l), other = x_multiple(a, complement, n / l));
                for (k = 1, l \ 2, if (x_multiple(a, low, k) == other, is_basis = 0)));
              expect(r[1] == is_basis);
              if (r[1], expect(r[2] == a);
                        expect(same(apply(got_x, r[3 .. -1]), [x_multiple(a, x, n) | x <- xs])));
              r[1]);
}

{
  foreach (concat(orders, [[2, 0], [7, 0]]), power,
    my([l, e] = power, cases = kernel_cases(l^e));
    compare(["chain", l, e], cases, send_isogeny, (c, r) -> judge_isogeny(l^e, c, r));
    check_dual(l, e, cases));
}

check_smooth(n) =
{
  my(factors = concat([f~ | f <- Vecrev(Vec(factor(n)~))]));  \\ descending
  compare(concat(["smooth"], if (n < 2^64 && n % 2 == 0, [n], factors)), kernel_cases(n),
          send_isogeny, (c, r) -> judge_isogeny(n, c, r));
}

{
  my(degrees = [if (degree == 2, p + 1, (p + 1) / 2), gcd(p + 1, 60)]);
  if (is_small, degrees = concat(degrees, [2 * 131, 3^2 * 5^2 * 7]));
  if (p < 2^16, degrees = [6, 12, 15, 35, 40, 53, 79]);
  foreach (degrees, n, check_smooth(n));
}

\\ Bases, pairings and logarithms

check_basis(l, e) =
{
  my(n = l^e);
  compare(["basis", l, e], concat([c[1] | c <- chosen], [any(), 2 * one]), a -> [a],
    (a, r) -> my(E = curve(a), [x_p, x_q, x_d] = r[2]);
              expect(r[2] == r[3]);
              if (!r[1], expect(r[2] == 0 && !(is_smooth(a) && is_supersingular(E))); return(0));
              my([P, Q] = [[x, square_roots(cubic(a, x))[1]] | x <- [x_p, x_q]]);
              expect(has_order(a, x_p, n) && has_order(a, x_q, n));
              expect(x_d == ellsub(E, P, Q)[1] || x_d == elladd(E, P, Q)[1]);
              expect(ellweilpairing(E, P, Q, n)^(n / l) != 1);
              expect(l > 2 || x_multiple(a, x_q, n / 2) == 0);
              1);
}

if (degree == 2, foreach (orders, n, if ((p + 1) % n[1]^n[2] == 0, check_basis(n[1], n[2]))));

judge_pairings(n, c, r) =
{
  my([a, P, Q, is_own] = c, E = curve(a), kills = R -> #ellmul(E, R, n) == 1);
  if (!is_own, expect(r == 0); return(0));
  expect(r[1] == if (kills(P) && kills(Q), ellweilpairing(E, P, Q, n), 0));
  expect(r[2] == if (kills(P) && q % n == 1, elltatepairing(E, P, Q, n)^(q \ n), 0));
  r[1] != 0;
}

judge_coordinates(l, n, c, r) =
{
  my([a, R, P, Q] = c, E = curve(a), valid = #[S | S <- [R, P, Q], #ellmul(E, S, n) > 1] == 0);
  my(combined = v -> elladd(E, ellmul(E, P, v[2]), ellmul(E, Q, v[3])));
  valid = valid && ellweilpairing(E, P, Q, n)^(n / l) != 1;
  expect(r[1][1] == valid && r[2][1] == valid);
  if (valid, expect(vecmax(concat(r)) < n && same(combined(r[1]), R));
             expect(same(x_of(combined(r[2])), x_of(R))));
  valid;
}

check_pairings(l, e) =
{
  my(n = l^e, pairs = List(), triples = List());
  foreach (suited(n), c,
    my(a = c[1], E = curve(a), [P, Q] = torsion_pair(c, l, n), low = R -> ellmul(E, R, n / l));
    my(mixed = elladd(E, ellmul(E, P, random(n)), ellmul(E, Q, random(n))));
    my(origin = [0, 0] * one, foreign = any_point(E), is_short = n < 2^32);
    my(rare = [[P, low(Q)], [P, ellneg(E, P)], [P, ellmul(E, P, 3)], [foreign, Q], [origin, P],
               [Q, origin], [P, elladd(E, P, origin)]]);
    foreach (concat([[P, Q], [Q, mixed], [P, foreign], [low(P), Q]], if (is_short, rare, [])), v,
      if (is_affine(x_basis(E, v[1], v[2])), listput(pairs, [a, v[1], v[2], 1])));
    if (!is_affine(x_basis(E, P, Q)), next);
    if (p > 2^16, listput(pairs, [a, P, Q, 0]));
    foreach (concat([mixed, foreign], if (is_short, [[0], P, ellneg(E, Q), low(Q)], [])), R,
      listput(triples, [a, R, P, Q]));
    if (is_affine(x_basis(E, P, ellmul(E, Q, l))), listput(triples, [a, P, P, ellmul(E, Q, l)])));
  compare(["pairings", l, e], pairs,
    c -> concat([c[1]], x_basis(curve(c[1]), c[2], c[3]) + [0, 0, !c[4] * any()]),
    (c, r) -> judge_pairings(n, c, r));
  compare(["pairings", l, e], [2, -2], a -> [a, 0, -a / 2, -a / 2], (a, r) -> expect(r == 0); 0);
  compare(["coordinates", l, e], triples,
    c -> concat([[c[1]], concat(apply(send_point, c[2 .. 4])), x_basis(curve(c[1]), c[3], c[4])]),
    (c, r) -> judge_coordinates(l, n, c, r));
}

check_logarithm(l, e) =
{
  my(n = l^e, g = one);
  if (q % n == 1, until (g^(n / l) != 1, g = nonzero()^(q \ n)));
  compare(["logarithm", l, e],
    concat([[g^k, g] | k <- [0, 1, n - 1, n / l, random(n), random(n)]],
           [[any(), g], [0 * one, g], [g^l, g^l], [g, any()], [one, 0 * one]]), c -> c,
    (c, r) -> expect(r[1] == (c[1]^n == 1 && c[2]^n == 1 && c[2]^(n / l) != 1));
              if (r[1], expect(r[2] < n && c[2]^r[2] == c[1]));
              r[1]);
}

foreach (orders, n, check_pairings(n[1], n[2]); check_logarithm(n[1], n[2]));

\\ No operation may pass for lack of cases. Only multiples have no bad ones.
{
  if (#counts != 16 + (degree == 2), error("an operation was never asked: ", Vec(counts)));
  foreach (Mat(counts)~, entry,
    my([name, count] = entry);
    print(name, ": ", count[2], " accepted, ", count[1], " refused");
    if (count[2] == 0 || (count[1] == 0 && name != "multiples" && name != "full_multiples"),
      error("too few cases of ", name)));
}

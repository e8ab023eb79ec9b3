\\ What the answers should be, by PARI's own curves, isogenies and pairings. It needs the globals
\\ p, degree, q = p^degree, i and `one`. An x-coordinate is an element, or oo for the identity.

cubic(a, x) = x^3 + a * x^2 + x;
is_smooth(a) = a^2 != 4;
curve(a) = ellinit([0, a, 0, one, 0]);
x_of(P) = if (#P == 1, oo, P[1]);

\\ In PARI 2.15.2, polrootsmod corrupts its stack on some polynomials over a large Fp2.
roots(f) = [-polcoef(g, 0) / pollead(g) | g <- factormod(one * f)[, 1], poldegree(g) == 1];

\\ In Fp2, PARI's root is quadratic in the power of 2 in p + 1. Two powers do (Adj and
\\ Rodríguez-Henríquez, 2014).
square_roots(x) =
{
  if (x == 0, return([x]), !issquare(x), return([]));
  my(r = if (degree == 1, sqrt(x), x^((p + 1) / 4)), unit = r^2 / x);
  if (degree == 2, r *= if (unit == -1, i, (1 + unit)^((p - 1) / 2)));
  if (r^2 != x, error("no square root of ", x));
  [r, -r];
}

any_point(E) =
{
  my(x, ys);
  until (#ys, x = random(one); ys = square_roots(x^3 + E.a2 * x^2 + E.a4 * x));
  [x, ys[1 + random(#ys)]];
}

two_torsion(a) = concat([0 * one], [(r - a) / 2 | r <- square_roots(a^2 - 4)]);

\\ The twist by B, on which B x stands for x.
twisted(a, B) = ellinit([0, a * B, 0, B^2, 0]);
point_above(a, B, x) = [B * x, B * square_roots(B * cubic(a, x))[1]];

\\ The curve or its twist, on which B x is the x-coordinate of a point P: [E, P, B].
lifted(a, x) =
{
  my(B = if (x === oo || cubic(a, x) == 0, one, cubic(a, x)));
  [twisted(a, B), if (x === oo, [0], [B * x, B * cubic(a, x)]), B];
}

x_multiple(a, x, k) = my([E, P, B] = lifted(a, x), R = ellmul(E, P, k)); if (#R == 1, oo, R[1] / B);

has_order(a, x, n) =
{
  if (!is_smooth(a) || !(x_multiple(a, x, n) === oo), return(0));
  foreach (factor(n)[, 1], l, if (x_multiple(a, x, n / l) === oo, return(0)));
  1;
}

has_unit_order(w, n) = w^n == 1 && #[l | l <- factor(n)[, 1], w^(n / l) == 1] == 0;

\\ Whether two points of order n are independent. Each may lie on the curve or on its twist.
are_independent(a, u, v, n) =
{
  foreach (factor(n)[, 1], l,
    my([s, t] = [x_multiple(a, x, n / l) | x <- [u, v]], [E, P, B] = lifted(a, s));
    if (s == t, return(0));
    if (l > 2 && issquare(B * cubic(a, t)) && ellweilpairing(E, P, point_above(a, B, t), l) == 1,
      return(0)));
  1;
}

\\ PARI's proof takes seconds over a large field, where one point leaves no doubt.
is_supersingular(E) = if (p < 2^32, ellissupersingular(E), #ellmul(E, any_point(E), p + 1) == 1);

\\ A multiple of the order of every point of the curve and its twist. Over a large field, only for
\\ a curve that is supersingular or has j = 0: counting other curves' points would take too long.
annihilator(a) =
{
  my(E = curve(a), n);
  if (is_supersingular(E), return(p + 1));
  n = ellcard(E);
  if (degree == 1, lcm(n, 2 * q + 2 - n), n);
}

\\ Takes the steps of these prime degrees, halving the list: [codomain, points, x-coordinates].
steps(E, K, degrees, points, xs) =
{
  if (#degrees == 1,
    my([F, f] = ellisogeny(E, K), at = (g, x) -> subst(g, 'x, x));
    return([ellinit(F), [ellisogenyapply(f, P) | P <- points],
            [if (x === oo || at(f[3], x) == 0, oo, at(f[1], x) / at(f[3], x)^2) | x <- xs]]));
  my(early = degrees[1 .. #degrees \ 2], late = degrees[#early + 1 .. -1]);
  [E, points, xs] = steps(E, ellmul(E, K, vecprod(late)), early, concat([K], points), xs);
  steps(E, points[1], late, points[^1], xs);
}

\\ The codomain of the isogeny whose kernel has x-coordinate k and order n, the images of xs, and
\\ the B of the twist on which they were computed.
isogeny(a, k, n, xs) =
{
  my([E, K, B] = lifted(a, k), degrees = []);
  foreach (factor(n)~, f, degrees = concat(degrees, vector(f[2], j, f[1])));
  xs = [if (x === oo, oo, B * x) | x <- xs];
  if (n > 1, [E, K, xs] = steps(E, K, degrees, [], xs));
  [E, xs, B];
}

right_side(E) = 'x^3 + E.a2 * 'x^2 + E.a4 * 'x + E.a6;

\\ The maps x -> s x + r from E to a Montgomery curve over the field, or its twist: [a, s, r].
montgomery_models(E, xs_of_order_2) =
{
  my(f = right_side(E), models = List());
  foreach (xs_of_order_2, r,
    foreach (square_roots(subst(f', 'x, r)), t,
      listput(models, [(3 * r + E.a2) / t, 1 / t, -r / t])));
  Vec(models);
}

\\ Those that lead to the curve itself, if E is its twist by B.
true_models(E, B) = [m | m <- montgomery_models(E, roots(right_side(E))), issquare(B * m[2])];

\\ An element's bytes as a little-endian integer.
rank(x) = subst(x.pol, variable(one.mod), 256^((logint(p, 2) + 8) \ 8));

least(v) = vecsort(v, rank)[1];

\\ Every a with this j-invariant.
coefficients(j) = [a | s <- roots(256 * ('x - 3)^3 - j * ('x - 4)); a <- square_roots(s)];

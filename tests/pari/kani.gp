\\ Prints isogenies between products whose answers come from Kani's lemma and Vélu's formulas, with
\\ no theta coordinates. tests/curve/kani_cases.hpp reads them, and has the same prime.
\\
\\ Let phi and psi leave a curve F, with coprime degrees whose sum is 2^n, and let chi be the
\\ quotient by both kernels. Then the points (phi P, psi P) for P in F[2^n] are the kernel of an
\\ isogeny that takes (phi R, psi S) to ([deg phi]R + [deg psi]S, chi(R - S)).

p = 1329396649860689392659217891983359999;
i = ffgen(Mod(1, p) * ('i^2 + 1), 'i);
twos = valuation(p + 1, 2);
small_part = gcd(p + 1, 101!) >> twos;

\\ A random point of order n, on a curve with (p + 1)^2 points.
of_order(E, n) =
{
  my(P);
  until (ellorder(E, P, n) == n, P = ellmul(E, random(E), (p + 1) / n));
  P;
}

\\ The quotient by the point K of order n, and the images of the points.
quotient(E, K, n, points) =
{
  while (n > 1,
    my(l = factor(n)[1, 1], [next_curve, map] = ellisogeny(E, ellmul(E, K, n /= l)));
    E = ellinit(next_curve);
    K = ellisogenyapply(map, K);
    points = [ellisogenyapply(map, P) | P <- points]);
  [E, points];
}

parts(x) = [lift(polcoef(x.pol, k)) | k <- [0, 1]];
as_integer(x) = parts(x) * [1, p]~;

\\ The six Montgomery models of y^2 = x^3 + a4 x + a6, from the least coefficient to the greatest.
\\ Each is [a, scale, root], and has the x-coordinate scale * (x - root).
models(E) =
{
  my(all = List());
  foreach (polrootsmod('x^3 + E.a4 * 'x + E.a6), root,
    my(scale = 1 / sqrt(3 * root^2 + E.a4));
    foreach ([scale, -scale], s, listput(all, [3 * root * s, s, root])));
  vecsort(Vec(all), m -> as_integer(m[1]));
}

hex(x) = concat([strprintf("%02X", (c >> (8 * k)) % 256) | c <- parts(x); k <- [0 .. 15]]);
hex_x(model, P) = if (#P == 1, "-", hex(model[2] * (P[1] - model[3])));
print_curves(name, m) = print(name, " = ", hex(m[1][1]), " ", hex(m[2][1]));
print_point(name, m, X) = print(name, " = ", hex_x(m[1], X[1]), " ", hex_x(m[2], X[2]));

\\ One record. `variant` says how the generators or the points differ from the lemma's.
record(F, n, is_extra, d, variant) =
{
  my(order = 2^(n + 2 * is_extra), degrees = [d, 2^n - d], P, Q);
  P = of_order(F, order);
  until (ellweilpairing(F, P, Q, order)^(order / 2) != 1, Q = of_order(F, order));
  my(K = [of_order(F, k) | k <- degrees], R = random(F), S = random(F));
  if (variant == "X3 shares a component with T1", R = P);
  if (variant == "X3 has a component of -T1", S = ellneg(F, P));
  if (variant == "X3 is T1", R = S = P);

  my(sides = [quotient(F, K[k], degrees[k], [P, Q, [R, S][k]]) | k <- [1, 2]]);
  my(E = [s[1] | s <- sides], [T1, T2, X] = [[s[2][j] | s <- sides] | j <- [1 .. 3]]);
  my(domain = [models(e)[1 + random(6)] | e <- E], is_valid = 1);
  my(add = (U, V) -> [elladd(E[k], U[k], V[k]) | k <- [1, 2]]);
  my(times = (U, m) -> [ellmul(E[k], U[k], m[k]) | k <- [1, 2]]);
  if (variant == "X3 - T1 has the component (0, 0)",
    foreach ([P, Q, elladd(F, P, Q)], B,
      my(candidate = elladd(F, P, ellmul(F, B, order / 2)));
      my(image = quotient(F, K[2], degrees[2], [candidate])[2][1]);
      if (ellsub(E[2], image, T1[2])[1] == domain[2][3], S = candidate; X[2] = image)));
  if (variant == "other generators",
    [T1, T2] = [add(T, [ellmul(e, random(e), (p + 1) / 4) | e <- E]) | T <- [T1, T2]]);
  if (variant == "T1 is off by order 2", is_valid = 0; T1 = times(T1, [1, 1 + 2^(n - 1)]));
  if (variant == "T2 is off by order 2", is_valid = 0; T2 = times(T2, [1, 1 + 2^(n - 1)]));
  if (variant == "isotropic, but no product",
    is_valid = 0; T2 = add(T2, times(T1, [0, 2^(n - 1)])));
  if (variant == "too small an order", is_valid = 0; T1 = times(T1, [2, 2]));

  my([G, pushed] = quotient(F, elladd(F, K[1], K[2]), vecprod(degrees), [R, S]));
  my(codomain = [models(F)[6], models(G)[6]], own = [ellmul(F, R, d), ellmul(F, S, degrees[2])]);
  print("reason = degrees ", d, " and ", degrees[2], "; ", variant);
  print("valid = ", is_valid, "\np = ", p, "\nn = ", n, "\nextra_torsion = ", is_extra);
  print("ordered = ", is_extra && variant != "other generators");
  print_curves("domain", domain);
  print_point("T1", domain, T1);
  print_point("T2", domain, T2);
  print_point("X1", domain, [X[1], [0]]);
  print_point("X2", domain, [[0], X[2]]);
  print_point("X3", domain, X);
  print_point("X3_minus_T1", domain, add(X, times(T1, [-1, -1])));
  print_curves("codomain", codomain);
  print_point("image1", codomain, [own[1], pushed[1]]);
  print_point("image2", codomain, [own[2], pushed[2]]);
  print_point("image3", codomain, [elladd(F, own[1], own[2]), ellsub(G, pushed[1], pushed[2])]);
  print();
}

{
  variants = ["as in the lemma", "T1 is off by order 2", "X3 shares a component with T1",
              "T2 is off by order 2", "X3 has a component of -T1", "isotropic, but no product",
              "X3 is T1", "too small an order", "X3 - T1 has the component (0, 0)"];
  setrand(1);
  F = ellinit([-11, 14] * i^0);
  foreach ([3, 4, 8, twos - 2], n,
    for (walk = 1, 3, F = quotient(F, of_order(F, 3^3 * 5^4), 3^3 * 5^4, [])[1]);
    my(degrees = [d | d <- divisors(small_part), d > 1 && d < 2^n - 1
                      && small_part % (2^n - d) == 0]);
    my(any = () -> degrees[1 + random(#degrees)]);
    foreach (concat(variants, vector(6, k, "other generators")), v, record(F, n, 1, any(), v));
    if (n > 3, foreach (variants, v, record(F, n, 0, any(), v))));
}
quit(0);

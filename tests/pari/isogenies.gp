\\ Isogenies and their duals, for compare.gp. A case is [a, kernel, passengers, annihilator].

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
  \\ Over Fp2, an ordinary curve gets no search among the codomain's other models.
  if (!r[1], expect(n % 2 == 0);
             expect(if (degree == 1, #true_models(E, twist) == 0, !is_supersingular(curve(a))));
             return(0));
  u = [j | j <- [1 .. #xs], !(xs[j] === oo)];
  v = [j | j <- u, xs[j] != xs[u[1]]][1];
  scale = (images[v] - images[u[1]]) / (xs[v] - xs[u[1]]);
  offset = images[v] - scale * xs[v];
  expect(scale != 0 && cubic(r[2], scale * 'x + offset) == scale^3 * right_side(E));
  expect(same(images, [if (x === oo, oo, scale * x + offset) | x <- xs]));
  \\ The codomain is the isogenous curve, and not its twist.
  expect(issquare(scale * twist));
  1;
}

\\ A kernel of even order n that contains (0, 0), if a few tries find one.
above_origin(c, n) =
{
  my(x);
  for (try = 1, if (has_room(c, n), 8, 1),
    x = torsion_x(c, n);
    if (x_multiple(c[1], x, n / 2) == 0, break));
  x;
}

\\ A point of order n that is independent of k, if a few tries find one.
complement_of(c, k, n) =
{
  my(x);
  for (try = 1, if (has_room(c, n), 12, 1),
    x = torsion_x(c, n);
    if (has_order(c[1], x, n) && are_independent(c[1], k, x, n), break));
  x;
}

is_special(a) = curve(a).j * (curve(a).j - 1728) == 0;

\\ Kernels whose codomain has j = 0 or 1728: those of the duals of isogenies that start there.
toward_special(order) =
{
  my(n = size(order), starts = [], images);
  foreach ([c | c <- chosen, is_special(c[1]) && has_room(c, n)], c,
    my(k = torsion_x(c, n));
    if (has_order(c[1], k, n),
      starts = concat(starts, [[c[1], k, [complement_of(c, k, n)], c[2]]])));
  if (#starts == 0, return([]));
  images = ask(concat(["chain"], order), starts, send_isogeny);
  [[images[k][2], got_x(images[k][3]), starts[k][4]] | k <- [1 .. #starts], images[k][1]];
}

kernel_cases(order) =
{
  my(n = size(order), cases = List([[2 * one, 0 * one, 1], [-2 * one, oo, 1]]));
  foreach (suited(n), c,
    my(kernels = [torsion_x(c, n) | k <- [1 .. repeats]]);
    if (n % 2 == 0, kernels = concat(kernels, [above_origin(c, n) | k <- [1 .. repeats]]));
    kernels = concat(with_multiples(c[1], kernels[1], n), kernels[^1]);
    foreach (concat(kernels, [oo, 0 * one, any()]), k, listput(cases, [c[1], k, c[2]])));
  cases = concat(Vec(cases), if (n > 1 && n < 2^16, toward_special(order), []));
  [[c[1], c[2], passengers(c[1], c[2]), c[3]] | c <- cases];
}

\\ The ends at which a dual of composite degree met a special j-invariant.
special_ends = [];

\\ The dual must take the images to the multiples by n, and needs a basis.
check_dual(order, cases) =
{
  my(n = size(order), images = ask(concat(["chain"], order), cases, send_isogeny), duals = List());
  for (k = 1, #cases,
    my([a, kernel, xs, N] = cases[k], image = images[k]);
    if (!image[1], next);
    my(wrong = if (random(2), kernel, any()));
    foreach ([wrong, torsion_x([a, N], n), complement_of([a, N], kernel, n)], complement,
      listput(duals, [a, kernel, complement, xs, apply(got_x, image[3 .. -1]), image[2]])));
  compare(concat(["dual"], order), duals,
    c -> concat([send_curve(c[1]), send_xs(c[2 .. 3]), send_xs(c[5])]),
    (c, r) -> my([a, kernel, complement, xs] = c[1 .. 4]);
              expect(r[1] == (has_order(a, complement, n)
                              && are_independent(a, kernel, complement, n)));
              if (r[1], expect(r[2] == a);
                        expect(same(apply(got_x, r[3 .. -1]), [x_multiple(a, x, n) | x <- xs])));
              if (r[1] && omega(n) > 1,
                my(ends = [["domain", a], ["codomain", c[6]]]);
                special_ends = Set(concat(special_ends,
                  [[end[1], curve(end[2]).j == 0] | end <- ends, is_special(end[2])])));
              r[1]);
}

\\ A kernel with y, and a basis as the passengers. Neither of its points may lie in the kernel.
check_full_chain(order) =
{
  my(n = size(order), cases = List());
  foreach ([c | c <- suited(n), !is_twisted(c, n)], c,
    my(E = curve(c[1]), K = into_torsion(E, any_point(E), c[2], n));
    my(P = any_point(E), Q = any_point(E));
    foreach ([[K, P], [K, K], [K + if (#K > 1, [0, 1], [0]), P]], v,
      my(xs = x_basis(E, v[2], Q));
      if (is_affine(xs) && #Set(xs) == 3, listput(cases, [c[1], v[1], xs]))));
  compare(concat(["full_chain"], order), cases, c -> concat([[c[1]], send_point(c[2]), c[3]]),
    (c, r) -> my([a, K, xs] = c, images);
              expect(r[4] == (ellisoncurve(curve(a), K) && has_order(a, x_of(K), n)));
              if (r[4], images = isogeny(a, K[1], n, xs)[2]);
              if (!r[4] || !is_affine(images), expect(!r[1]); return(0));
              if (#Set(images) == 1, return(r[1]));  \\ One point fixes no isomorphism.
              judge_isogeny(n, [a, K[1], xs], concat(r[1 .. 2], [[x, 1] | x <- r[3]])));
}

\\ PARI takes seconds for a step of a larger degree, so there only the dual is checked.
{
  foreach (concat(orders, [[2, 0], [7, 0], [0, 1]]), order,
    my(n = size(order), cases = kernel_cases(order));
    if (smooth_part(n, 131) == n,
      compare(concat(["chain"], order), cases, send_isogeny, (c, r) -> judge_isogeny(n, c, r)));
    if (n > 1 && n < 64, check_full_chain(order));
    check_dual(order, cases));
  if (degree == 2 && #special_ends != if (p % 3 == 2, 4, 2),
    error("composite duals met only these special ends: ", special_ends));
}

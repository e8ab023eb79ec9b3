\\ How cases reach the calculator, in random projective form, and how its answers are judged.

any() = random(one);
nonzero() = my(x); until (x != 0, x = any()); x;
scaled(v) = nonzero() * v;
send_curve(a) = scaled([a + 2, 4]);
send_x(x) = scaled(if (x === oo, [1, 0], [x, 1]));
send_xs(xs) = concat([send_x(x) | x <- xs]);
send_point(P) = scaled(if (#P == 1, [0, 1, 0], [P[1], P[2], 1]));
send_integer(k, bytes) = concat([strprintf("%02x", k >> (8 * j) % 256) | j <- [0 .. bytes - 1]]);
got_x(v) = if (v[2] != 0, v[1] / v[2], v[1] != 0, oo, "no point");
got_point(v) = if (v[3] != 0, v[1 .. 2] / v[3], v[1] == 0 && v[2] != 0, [0], "no point");
same(u, v) = Str(u) == Str(v);

\\ The answer to each case, whose values are encode(case).
ask(command, cases, encode) =
{
  my(file = fileopen(scratch, "w"), answers);
  foreach (cases, c, filewrite(file, strjoin(encode(c), ",")));
  fileclose(file);
  command = strjoin(command, " ");
  answers = externstr(Str("'", calculator, "' ", degree, " ", command, " < '", scratch, "'"));
  if (#answers != #cases, error("no answer to ", command));
  apply(eval, answers);
}

\\ For each operation, how many cases were refused and how many accepted.
counts = Map();
expect(holds) = if (!holds, error("wrong answer to ", question));

\\ judge(case, answer) calls `expect`, and returns whether the case met the preconditions.
compare(command, cases, encode, judge) =
{
  if (#cases == 0, return);
  cases = vecextract(Vec(cases), numtoperm(#cases, random((#cases)!)));
  my(answers = ask(command, cases, encode), count = [0, 0]);
  mapisdefined(counts, command[1], &count);
  for (n = 1, #cases,
    question = [command, cases[n], answers[n]];
    count[1 + judge(cases[n], answers[n])]++);
  mapput(counts, command[1], count);
}

\\ No operation may pass for lack of cases. All but those of `never_refuse` must have bad ones too.
require_cases(operations, never_refuse) =
{
  if (#counts != operations, error("an operation was never asked: ", Vec(counts)));
  foreach (Mat(counts)~, entry,
    my([name, count] = entry);
    print(name, ": ", count[2], " accepted, ", count[1], " refused");
    if (count[2] == 0 || (count[1] == 0 && !setsearch(Set(never_refuse), name)),
      error("too few cases of ", name)));
}

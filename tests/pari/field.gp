\\ What every script starts with: the field, the oracle and the cases. tools/checks/pari.py sets p,
\\ degree, `calculator` and `scratch` first.

setrand(1);
q = p^degree;
i = if (degree == 2, ffgen(Mod(1, p) * ('i^2 + 1), 'i), ffgen(p, 'i));
one = i^0;
is_small = p < 2^32;
repeats = if (is_small, 2, 1);
read("tests/pari/oracle.gp");
read("tests/pari/questions.gp");
read("tests/pari/cases.gp");

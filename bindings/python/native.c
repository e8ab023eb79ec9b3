/* isosimd._native: the functions of isosimd.h on `bytes`, without the GIL where they take long.
 * An isosimd_curve travels as bytes too. _native.pyi has the signatures. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <isosimd.h>

typedef struct {
  const uint8_t* data;
  Py_ssize_t size;
} Bytes;

/* For the format "y#", and as the arguments of a call. */
#define PARSED(bytes) &(bytes).data, &(bytes).size
#define BUFFER(bytes) (bytes).data, (size_t)(bytes).size
#define CURVES(bytes) (const isosimd_curve*)(bytes).data
#define CURVE_COUNT(bytes) ((size_t)(bytes).size / sizeof(isosimd_curve))
#define FILLED(result) (uint8_t*)PyBytes_AsString(result), (size_t)PyBytes_Size(result)

static PyObject* blank(size_t size) { return PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size); }

/* The result, or else the exception for the status. One from a callback stays as it is. */
static PyObject* finish_with(int status, const char* sentence, PyObject* result) {
  if (status == ISOSIMD_OK) return result;
  Py_XDECREF(result);
  PyObject* errors = PyErr_Occurred() ? NULL : PyImport_ImportModule("isosimd._errors");
  PyObject* error = errors ? PyObject_CallMethod(errors, "error_of", "is", status, sentence) : NULL;
  if (error) PyErr_SetObject((PyObject*)Py_TYPE(error), error);
  Py_XDECREF(error);
  Py_XDECREF(errors);
  return NULL;
}

static PyObject* finish(int status, PyObject* result) {
  return finish_with(status, isosimd_describe(status), result);
}

#define FUNCTION(name) static PyObject* name(PyObject* Py_UNUSED(module), PyObject* arguments)
#define PARSE(...) \
  if (!PyArg_ParseTuple(arguments, __VA_ARGS__)) return NULL
#define RESULT(size)                      \
  PyObject* const result = blank((size)); \
  if (result == NULL) return NULL

FUNCTION(target) {
  (void)arguments;
  return PyUnicode_FromString(isosimd_target());
}

FUNCTION(describe) {
  int status;
  PARSE("i", &status);
  return PyUnicode_FromString(isosimd_describe(status));
}

FUNCTION(facts) {
  int set;
  PARSE("i", &set);
  return finish(isosimd_ctidh_check_set(set),
                Py_BuildValue("nnn", isosimd_ctidh_secret_key_size(set),
                              isosimd_ctidh_public_key_size(set), isosimd_ctidh_lanes(set)));
}

FUNCTION(from_seed) {
  int set;
  Bytes seed;
  PARSE("iy#", &set, PARSED(seed));
  RESULT(isosimd_ctidh_secret_key_size(set));
  return finish(isosimd_ctidh_from_seed(set, FILLED(result), BUFFER(seed)), result);
}

/* `read` gives bytes of the size that it is asked for. */
static int fill_from_python(uint8_t* buffer, size_t size, void* read) {
  PyObject* const bytes = PyObject_CallFunction(read, "n", (Py_ssize_t)size);
  const int fits = bytes != NULL && PyBytes_Size(bytes) == (Py_ssize_t)size;
  if (fits) memcpy(buffer, PyBytes_AsString(bytes), size);
  Py_XDECREF(bytes);
  return !fits;
}

FUNCTION(from_source) {
  int set;
  PyObject* read;
  PARSE("iO", &set, &read);
  RESULT(isosimd_ctidh_secret_key_size(set));
  return finish(isosimd_ctidh_generate_like_highctidh(set, FILLED(result), fill_from_python, read),
                result);
}

FUNCTION(check_secret_key) {
  int set;
  Bytes key;
  PARSE("iy#", &set, PARSED(key));
  return finish(isosimd_ctidh_check_secret_key(set, BUFFER(key)), Py_BuildValue(""));
}

FUNCTION(base) {
  int set;
  PARSE("i", &set);
  RESULT(sizeof(isosimd_curve));
  return finish(isosimd_ctidh_base(set, (isosimd_curve*)PyBytes_AsString(result)), result);
}

FUNCTION(encode) {
  int set;
  Bytes curve;
  PARSE("iy#", &set, PARSED(curve));
  if (CURVE_COUNT(curve) != 1) return finish(ISOSIMD_NOT_VALIDATED, NULL);
  RESULT(isosimd_ctidh_public_key_size(set));
  return finish(isosimd_ctidh_encode(set, FILLED(result), CURVES(curve)), result);
}

FUNCTION(hashed) {
  int set;
  Bytes shared;
  PARSE("iy#", &set, PARSED(shared));
  RESULT((size_t)shared.size);
  return finish(isosimd_ctidh_hash(set, FILLED(result), BUFFER(shared)), result);
}

FUNCTION(to_pem) {
  int set, is_secret;
  Bytes key;
  PARSE("ipy#", &set, &is_secret, PARSED(key));
  const size_t size = isosimd_ctidh_pem_size(set, is_secret);
  RESULT(size);
  return finish(isosimd_ctidh_to_pem(set, is_secret, PyBytes_AsString(result), size, BUFFER(key)),
                result);
}

FUNCTION(from_pem) {
  int set, is_secret;
  Bytes text;
  char cause[200];
  PARSE("ipy#", &set, &is_secret, PARSED(text));
  RESULT(is_secret ? isosimd_ctidh_secret_key_size(set) : isosimd_ctidh_public_key_size(set));
  const int status = isosimd_ctidh_from_pem(set, is_secret, FILLED(result), (const char*)text.data,
                                            (size_t)text.size, cause, sizeof cause);
  return finish_with(status, cause, result);
}

/* A batcher is never freed: a daemon thread may still be in it when the interpreter ends. */
FUNCTION(new_batcher) {
  int set;
  isosimd_batcher* batcher;
  PARSE("i", &set);
  const int status = isosimd_batcher_new(&batcher, set, 0);
  return finish(status, batcher ? PyCapsule_New(batcher, "isosimd_batcher", NULL) : NULL);
}

static int as_batcher(PyObject* capsule, void* batcher) {
  return (*(void**)batcher = PyCapsule_GetPointer(capsule, "isosimd_batcher")) != NULL;
}

FUNCTION(validate) {
  isosimd_batcher* batcher;
  Bytes key;
  PARSE("O&y#", as_batcher, &batcher, PARSED(key));
  RESULT(sizeof(isosimd_curve));
  isosimd_curve* const curve = (isosimd_curve*)PyBytes_AsString(result);
  PyThreadState* const thread = PyEval_SaveThread();
  const int status = isosimd_batcher_validate(batcher, curve, BUFFER(key));
  PyEval_RestoreThread(thread);
  return finish(status, result);
}

/* With a size of 0 the result is a curve, and otherwise a shared secret of that size. */
FUNCTION(act) {
  isosimd_batcher* batcher;
  Py_ssize_t size;
  Bytes secret, curve;
  PARSE("O&ny#y#", as_batcher, &batcher, &size, PARSED(secret), PARSED(curve));
  if (CURVE_COUNT(curve) != 1) return finish(ISOSIMD_NOT_VALIDATED, NULL);
  RESULT(size == 0 ? sizeof(isosimd_curve) : (size_t)size);
  void* const output = PyBytes_AsString(result);
  PyThreadState* const thread = PyEval_SaveThread();
  const int status =
      size == 0
          ? isosimd_batcher_blind(batcher, output, BUFFER(secret), CURVES(curve))
          : isosimd_batcher_agree(batcher, output, (size_t)size, BUFFER(secret), CURVES(curve));
  PyEval_RestoreThread(thread);
  return finish(status, result);
}

/* Gives the curves, and a C int of status for each. */
FUNCTION(validate_batch) {
  int set;
  unsigned threads;
  Bytes keys;
  PARSE("iy#I", &set, PARSED(keys), &threads);
  if (isosimd_ctidh_check_set(set) != ISOSIMD_OK) return finish(isosimd_ctidh_check_set(set), NULL);
  const size_t count = (size_t)keys.size / isosimd_ctidh_public_key_size(set);
  PyObject* const result =
      Py_BuildValue("NN", blank(count * sizeof(isosimd_curve)), blank(count * sizeof(int)));
  if (result == NULL) return NULL;
  void* const curves = PyBytes_AsString(PyTuple_GetItem(result, 0));
  void* const statuses = PyBytes_AsString(PyTuple_GetItem(result, 1));
  PyThreadState* const thread = PyEval_SaveThread();
  const int status =
      isosimd_ctidh_validate_batch(set, count, statuses, curves, BUFFER(keys), threads);
  PyEval_RestoreThread(thread);
  const int is_verdict = status >= ISOSIMD_NOT_CANONICAL && status <= ISOSIMD_NOT_SUPERSINGULAR;
  return finish(is_verdict ? ISOSIMD_OK : status, result);
}

/* As `act`, for as many items as there are curves. */
FUNCTION(act_batch) {
  int set;
  Py_ssize_t size;
  unsigned threads;
  Bytes secrets, curves;
  PARSE("iny#y#I", &set, &size, PARSED(secrets), PARSED(curves), &threads);
  const size_t count = CURVE_COUNT(curves);
  const size_t total = count * (size == 0 ? sizeof(isosimd_curve) : (size_t)size);
  RESULT(total);
  void* const output = PyBytes_AsString(result);
  int* const statuses = PyMem_Malloc(count * sizeof(int));
  if (statuses == NULL) return finish(ISOSIMD_OUT_OF_MEMORY, result);
  PyThreadState* const thread = PyEval_SaveThread();
  const int status =
      size == 0 ? isosimd_ctidh_blind_batch(set, count, statuses, output, BUFFER(secrets),
                                            CURVES(curves), count, threads)
                : isosimd_ctidh_agree_batch(set, count, statuses, output, total, BUFFER(secrets),
                                            CURVES(curves), count, threads);
  PyEval_RestoreThread(thread);
  PyMem_Free(statuses);
  return finish(status, result);
}

/* Gives k, and the odd primes of p + 1 = 2^k * (their product) as C unsigned ints. */
FUNCTION(primes) {
  int set, twos = 0;
  PARSE("i", &set);
  const size_t count = isosimd_ctidh_secret_key_size(set);
  RESULT(count * sizeof(uint32_t));
  const int status = isosimd_ctidh_primes(set, (void*)PyBytes_AsString(result), count, &twos);
  return finish(status, Py_BuildValue("iN", twos, result));
}

FUNCTION(twist) {
  int set;
  Bytes curve;
  PARSE("iy#", &set, PARSED(curve));
  if (CURVE_COUNT(curve) != 1) return finish(ISOSIMD_NOT_VALIDATED, NULL);
  RESULT(sizeof(isosimd_curve));
  return finish(isosimd_ctidh_twist(set, (void*)PyBytes_AsString(result), CURVES(curve)), result);
}

FUNCTION(act_vartime) {
  int set;
  unsigned threads;
  Bytes exponents, curves;
  PARSE("iy#y#I", &set, PARSED(exponents), PARSED(curves), &threads);
  const size_t count = CURVE_COUNT(curves);
  RESULT(count * sizeof(isosimd_curve));
  void* const output = PyBytes_AsString(result);
  PyThreadState* const thread = PyEval_SaveThread();
  const int status = isosimd_ctidh_act_batch_vartime(
      set, count, output, (const void*)exponents.data, (size_t)exponents.size / sizeof(int32_t),
      CURVES(curves), count, threads);
  PyEval_RestoreThread(thread);
  return finish(status, result);
}

#define ENTRY(name) {#name, name, METH_VARARGS, NULL}
static PyMethodDef functions[] = {
    ENTRY(target),         ENTRY(describe),
    ENTRY(facts),          ENTRY(from_seed),
    ENTRY(from_source),    ENTRY(check_secret_key),
    ENTRY(base),           ENTRY(encode),
    ENTRY(hashed),         ENTRY(to_pem),
    ENTRY(from_pem),       ENTRY(new_batcher),
    ENTRY(validate),       ENTRY(act),
    ENTRY(validate_batch), ENTRY(act_batch),
    ENTRY(primes),         ENTRY(twist),
    ENTRY(act_vartime),    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "isosimd._native",
                                 .m_methods = functions};

/* NOLINTNEXTLINE(readability-identifier-naming) */
PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }

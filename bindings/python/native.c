/* isosimd._native: the functions of isosimd.h on `bytes`, without the GIL where they take long.
 * An isosimd_curve travels as bytes too. A secret key may also be a ctypes structure, which is read
 * and written in place: Python cannot wipe a `bytes`. _native.pyi has the signatures. */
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

/* Room on the stack for any secret key. */
typedef uint8_t KeyBuffer[sizeof(isosimd_curve)];

/* Unlike memcpy, this leaves no part of a key in a vector register. */
static void copy_secret(volatile uint8_t* to, const volatile uint8_t* from, size_t size) {
  for (size_t i = 0; i < size; ++i) to[i] = from[i];
}

static void wipe(volatile uint8_t* secret, size_t size) {
  for (size_t i = 0; i < size; ++i) secret[i] = 0;
}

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

FUNCTION(version) {
  (void)arguments;
  return PyUnicode_FromString(isosimd_version());
}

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

/* `read` gives a bytearray of the size that it is asked for, which is wiped. The user's source may
 * have shared it with another thread, which cannot resize it while the view exists. */
static int fill_from_python(uint8_t* buffer, size_t size, void* read) {
  PyObject* const array = PyObject_CallFunction(read, "n", (Py_ssize_t)size);
  PyObject* const view = array && PyByteArray_Check(array) ? PyMemoryView_FromObject(array) : NULL;
  const int fits = view != NULL && PyByteArray_Size(array) == (Py_ssize_t)size;
  if (fits) {
    copy_secret(buffer, (uint8_t*)PyByteArray_AsString(array), size);
    wipe((uint8_t*)PyByteArray_AsString(array), size);
  }
  Py_XDECREF(view);
  Py_XDECREF(array);
  return !fits;
}

/* Gives a new key as bytes or, if there is a structure, puts it there. Wipes `key`. */
static PyObject* deliver(uint8_t* key, size_t size, Bytes structure) {
  PyObject* const result = structure.data ? Py_BuildValue("") : blank(size);
  if (result != NULL)
    copy_secret(structure.data ? (uint8_t*)structure.data : (uint8_t*)PyBytes_AsString(result), key,
                size);
  wipe(key, size);
  return result;
}

/* The size of the set's keys, or 0, which every call refuses, if the structure has another. */
static size_t size_to_deliver(int set, Bytes structure) {
  const size_t size = isosimd_ctidh_secret_key_size(set);
  return structure.data == NULL || (size_t)structure.size == size ? size : 0;
}

/* From the operating system's generator if `read` is None. */
FUNCTION(generate) {
  int set;
  PyObject* read;
  Bytes structure = {NULL, 0};
  PARSE("iO|y#", &set, &read, PARSED(structure));
  KeyBuffer key;
  const size_t size = size_to_deliver(set, structure);
  const int status = read == Py_None ? isosimd_ctidh_generate(set, key, size)
                                     : isosimd_ctidh_generate_like_highctidh(
                                           set, key, size, fill_from_python, read);
  return status == ISOSIMD_OK ? deliver(key, size, structure) : finish(status, NULL);
}

FUNCTION(from_hex) {
  int set;
  Bytes text, structure = {NULL, 0};
  char cause[200];
  PARSE("is#|y#", &set, PARSED(text), PARSED(structure));
  KeyBuffer key;
  const size_t size = size_to_deliver(set, structure);
  const int status = isosimd_ctidh_secret_key_from_text(
      set, ISOSIMD_HEX, key, size, (const char*)text.data, (size_t)text.size, cause, sizeof cause);
  return status == ISOSIMD_OK ? deliver(key, size, structure) : finish_with(status, cause, NULL);
}

FUNCTION(to_hex) {
  int set;
  Bytes key;
  PARSE("iy#", &set, PARSED(key));
  char text[2 * sizeof(KeyBuffer)];
  const size_t size = 2 * isosimd_ctidh_secret_key_size(set);
  const int status = isosimd_ctidh_secret_key_to_text(set, ISOSIMD_HEX, text, size, BUFFER(key));
  if (status != ISOSIMD_OK) return finish(status, NULL);
  PyObject* const result = PyUnicode_DecodeASCII(text, (Py_ssize_t)size, NULL);
  wipe((uint8_t*)text, size);
  return result;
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
  KeyBuffer key; /* Without the GIL, another thread may erase a structure. */
  const size_t key_size = (size_t)secret.size;
  if (key_size > sizeof key) return finish(ISOSIMD_WRONG_LENGTH, NULL);
  RESULT(size == 0 ? sizeof(isosimd_curve) : (size_t)size);
  void* const output = PyBytes_AsString(result);
  copy_secret(key, secret.data, key_size);
  PyThreadState* const thread = PyEval_SaveThread();
  const int status =
      size == 0
          ? isosimd_batcher_blind(batcher, output, key, key_size, CURVES(curve))
          : isosimd_batcher_agree(batcher, output, (size_t)size, key, key_size, CURVES(curve));
  wipe(key, key_size);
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

FUNCTION(default_max_norm) {
  (void)arguments;
  return PyLong_FromLong(ISOSIMD_DEFAULT_MAX_NORM);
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

FUNCTION(sqisign_facts) {
  int level;
  PARSE("i", &level);
  return finish(isosimd_sqisign_check_level(level),
                Py_BuildValue("nnn", isosimd_sqisign_public_key_size(level),
                              isosimd_sqisign_signature_size(level), isosimd_sqisign_lanes(level)));
}

FUNCTION(sqisign_check_key) {
  int level;
  Bytes key;
  PARSE("iy#", &level, PARSED(key));
  return finish(isosimd_sqisign_check_public_key(level, BUFFER(key)), Py_BuildValue(""));
}

FUNCTION(sqisign_check_signature) {
  int level;
  Bytes signature;
  PARSE("iy#", &level, PARSED(signature));
  return finish(isosimd_sqisign_check_signature(level, BUFFER(signature)), Py_BuildValue(""));
}

static const char sqisign_batcher_name[] = "isosimd_sqisign_batcher";

/* As `new_batcher`. */
FUNCTION(sqisign_new_batcher) {
  int level;
  isosimd_sqisign_batcher* batcher;
  PARSE("i", &level);
  const int status = isosimd_sqisign_batcher_new(&batcher, level, 0);
  return finish(status, batcher ? PyCapsule_New(batcher, sqisign_batcher_name, NULL) : NULL);
}

FUNCTION(sqisign_verify) {
  PyObject* capsule;
  Bytes key, message, signature;
  PARSE("Oy#y#y#", &capsule, PARSED(key), PARSED(message), PARSED(signature));
  isosimd_sqisign_batcher* const batcher = PyCapsule_GetPointer(capsule, sqisign_batcher_name);
  if (batcher == NULL) return NULL;
  PyThreadState* const thread = PyEval_SaveThread();
  const int status =
      isosimd_sqisign_batcher_verify(batcher, BUFFER(key), BUFFER(message), BUFFER(signature));
  PyEval_RestoreThread(thread);
  return finish(status, Py_BuildValue(""));
}

/* Points each item at the bytes of its tuple, or returns 0 and leaves an exception. */
static int parse_items(isosimd_signed_message* items, PyObject* tuples) {
  for (Py_ssize_t i = 0; i < PyTuple_Size(tuples); ++i) {
    Bytes key, message, signature;
    if (!PyArg_ParseTuple(PyTuple_GetItem(tuples, i), "y#y#y#", PARSED(key), PARSED(message),
                          PARSED(signature)))
      return 0;
    items[i] = (isosimd_signed_message){BUFFER(key), BUFFER(message), BUFFER(signature)};
  }
  return 1;
}

/* Gives a C int of status for each item. The items come in a tuple, which no other thread can
 * change while this one is without the GIL. */
FUNCTION(sqisign_verify_batch) {
  int level;
  unsigned threads;
  PyObject* tuples;
  PARSE("iO!I", &level, &PyTuple_Type, &tuples, &threads);
  const size_t count = (size_t)PyTuple_Size(tuples);
  RESULT(count * sizeof(int));
  void* const statuses = PyBytes_AsString(result);
  isosimd_signed_message* const items = PyMem_Malloc(count * sizeof *items);
  int status = ISOSIMD_OUT_OF_MEMORY; /* An exception from parse_items takes its place. */
  if (items != NULL && parse_items(items, tuples)) {
    PyThreadState* const thread = PyEval_SaveThread();
    status = isosimd_sqisign_verify_batch(level, count, statuses, items, threads);
    PyEval_RestoreThread(thread);
  }
  PyMem_Free(items);
  return finish(status >= ISOSIMD_SQISIGN_KEY_WRONG_LENGTH ? ISOSIMD_OK : status, result);
}

#define ENTRY(name) {#name, name, METH_VARARGS, NULL}
static PyMethodDef functions[] = {
    ENTRY(version),
    ENTRY(target),
    ENTRY(describe),
    ENTRY(facts),
    ENTRY(from_seed),
    ENTRY(generate),
    ENTRY(from_hex),
    ENTRY(to_hex),
    ENTRY(default_max_norm),
    ENTRY(check_secret_key),
    ENTRY(base),
    ENTRY(encode),
    ENTRY(hashed),
    ENTRY(to_pem),
    ENTRY(from_pem),
    ENTRY(new_batcher),
    ENTRY(validate),
    ENTRY(act),
    ENTRY(validate_batch),
    ENTRY(act_batch),
    ENTRY(primes),
    ENTRY(twist),
    ENTRY(act_vartime),
    ENTRY(sqisign_facts),
    ENTRY(sqisign_check_key),
    ENTRY(sqisign_check_signature),
    ENTRY(sqisign_new_batcher),
    ENTRY(sqisign_verify),
    ENTRY(sqisign_verify_batch),
    {NULL, NULL, 0, NULL},
};

/* The module needs no GIL. It has no state, the C library may be called from any thread, and every
 * argument is immutable except a structure. `act` copies that before the library checks it. */
static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "isosimd._native",
                                 .m_methods = functions, .m_slots = slots};

/* NOLINTNEXTLINE(readability-identifier-naming) */
PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }

/* Just enough of Linux to run one static, single-threaded program inside Bochs.
 *
 * In:  a disk prepared by run-avx512. Sector 0 is `struct header`; the program's
 *      memory image and its initial stack follow.
 * Out: records on the parallel port: kind (1 byte), length (4 bytes), payload.
 *
 * Built with -mgeneral-regs-only, so the program's vector registers are never touched.
 */
#include <stdint.h>

typedef uint64_t u64;

enum { RECORD_STDOUT = 1, RECORD_STDERR, RECORD_EXIT, RECORD_SIGNAL, RECORD_FAULT };
enum { ENOENT = 2, EBADF = 9, ENOMEM = 12, EINVAL = 22, ENOSYS = 38 };
enum { SECTOR = 512, LARGE_PAGE = 2 << 20 };

static union {
  struct header {
    u64 entry, stack_pointer, seed;
    u64 image_start, image_end; /* the heap starts at image_end */
    u64 heap_limit, stack_limit, arguments_start, memory_end;
  } h;
  char sector[SECTOR];
} boot;
static u64 program_break, start_ticks;
static struct {
  u64 low, high;
} idt[32];

extern char syscall_entry[], fault_stubs[];
_Noreturn void enter_program(u64 entry, u64 stack_pointer);

static void out8(uint16_t port, uint8_t v) { __asm__ volatile("outb %0, %1" ::"a"(v), "d"(port)); }
static uint8_t in8(uint16_t port) {
  uint8_t v;
  __asm__ volatile("inb %1, %0" : "=a"(v) : "d"(port));
  return v;
}
static void write_msr(uint32_t msr, u64 v) {
  __asm__ volatile("wrmsr" ::"c"(msr), "a"((uint32_t)v), "d"((uint32_t)(v >> 32)));
}
/* Bochs advances the time-stamp counter by one per instruction. */
static u64 ticks(void) { return __builtin_ia32_rdtsc() - start_ticks; }

/* ---- Talking to the host ---- */

static void send_bytes(const void* data, u64 size) {
  for (const uint8_t* p = data; size--; ++p) {
    out8(0x378, *p);
    out8(0x37A, 0x0D); /* pulse the printer's strobe line */
    out8(0x37A, 0x0C);
  }
}

static void send_record(uint8_t kind, const void* data, uint32_t size) {
  send_bytes(&kind, 1);
  send_bytes(&size, 4);
  send_bytes(data, size);
}

static _Noreturn void finish(uint8_t kind, u64 code, u64 rip, u64 address) {
  u64 report[] = {code, ticks(), rip, address};
  send_record(kind, report, sizeof report);
  for (const char* p = "Shutdown"; *p; ++p) out8(0x8900, *p); /* Bochs's power switch */
  for (;;) __asm__ volatile("hlt");
}

/* Fills [start, end) from the next sectors of the disk (ATA, polled). */
static void load(u64 start, u64 end) {
  static uint32_t lba;
  for (; start < end; ++lba) {
    out8(0x1F6, 0xE0 | lba >> 24);
    out8(0x1F2, 1);
    out8(0x1F3, lba);
    out8(0x1F4, lba >> 8);
    out8(0x1F5, lba >> 16);
    out8(0x1F7, 0x20); /* READ SECTORS */
    while ((in8(0x1F7) & 0x88) != 0x08) {
    } /* until not busy and data ready */
    u64 words = SECTOR / 4;
    __asm__ volatile("rep insl" : "+D"(start), "+c"(words) : "d"(0x1F0) : "memory");
  }
}

/* ---- Entry points, called from boot.S ---- */

static uint8_t random_byte(void) { /* SplitMix64: reproducible, NOT secure */
  u64 z = boot.h.seed += 0x9E3779B97F4A7C15;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

static u64 set_break(u64 wanted) {
  if (wanted < boot.h.image_end || wanted > boot.h.heap_limit) return program_break;
  if (wanted > program_break) { /* calloc relies on new heap being zero */
    u64 at = program_break, size = wanted - program_break;
    __asm__ volatile("rep stosb" : "+D"(at), "+c"(size) : "a"(0) : "memory");
  }
  return program_break = wanted;
}

static long write_stream(u64 fd, u64 data, u64 size) {
  if (fd != 1 && fd != 2) return -EBADF;
  send_record(fd == 1 ? RECORD_STDOUT : RECORD_STDERR, (void*)data, size);
  return size;
}

long shim_syscall(u64 a, u64 b, u64 c, u64 number) {
  u64* words = (u64*)b;
  switch (number) {
    case 0: /* read: standard input is empty */
      return a == 0 ? 0 : -EBADF;
    case 1: /* write */
      return write_stream(a, b, c);
    case 20: { /* writev */
      long total = 0;
      for (; c--; words += 2) {
        long written = write_stream(a, words[0], words[1]);
        if (written < 0) return written;
        total += written;
      }
      return total;
    }
    case 2:
    case 257: /* open, openat: there are no files */
      return -ENOENT;
    case 9: /* mmap: malloc falls back on brk */
      return -ENOMEM;
    case 12: /* brk */
      return set_break(a);
    case 158: /* arch_prctl(ARCH_SET_FS) */
      if (a != 0x1002) return -EINVAL;
      write_msr(0xC0000100, b);
      return 0;
    case 228: { /* clock_gettime: one nanosecond per instruction */
      u64 now = ticks();
      words[0] = now / 1000000000;
      words[1] = now % 1000000000;
      return 0;
    }
    case 318: /* getrandom */
      for (u64 i = 0; i < b; ++i) ((uint8_t*)a)[i] = random_byte();
      return b;
    case 39:
    case 186:
    case 218: /* getpid, gettid, set_tid_address */
      return 1;
    case 10:
    case 13:
    case 14:
    case 131: /* mprotect, sigaction, sigprocmask, sigaltstack */
    case 202: /* futex: there is nobody to wake */
      return 0;
    case 60:
    case 231: /* exit, exit_group */
      finish(RECORD_EXIT, a & 0xFF, 0, 0);
    case 234: /* tgkill: abort() and raise() */
      finish(RECORD_SIGNAL, c, 0, 0);
    default:
      return -ENOSYS;
  }
}

_Noreturn void shim_fault(u64 vector, const u64* frame) {
  const uint32_t pushes_error_code = 0x60227D00;
  u64 address;
  __asm__ volatile("mov %%cr2, %0" : "=r"(address));
  finish(RECORD_FAULT, vector, frame[pushes_error_code >> vector & 1], address);
}

static void map_for_program(u64 start, u64 end) {
  volatile u64* directory = (u64*)0x3000; /* PD in boot.S */
  for (u64 page = start / LARGE_PAGE; page * LARGE_PAGE < end; ++page)
    directory[page] = page * LARGE_PAGE | 0x87; /* present, writable, ring 3, large */
}

_Noreturn void shim_main(void) {
  for (u64 i = 0; i < 32; ++i) {
    u64 stub = (u64)fault_stubs + 16 * i;
    idt[i].low = (stub & 0xFFFF) | 0x10 << 16 | 0xEEull << 40 | stub >> 16 << 48;
  }
  struct __attribute__((packed)) {
    uint16_t limit;
    void* base;
  } idtr = {sizeof idt - 1, idt};
  __asm__ volatile("lidt %0" ::"m"(idtr) : "memory");
  __asm__ volatile("movq $0x70000, 0x504; ltr %w0" ::"r"(0x30)); /* stack for exceptions */
  write_msr(0xC0000081, 0x18ull << 48 | 0x10ull << 32);          /* SYSCALL segments */
  write_msr(0xC0000082, (u64)syscall_entry);

  load((u64)&boot, (u64)&boot + SECTOR);
  map_for_program(boot.h.image_start, boot.h.heap_limit);
  map_for_program(boot.h.stack_limit, boot.h.memory_end); /* the gap is a stack guard */
  load(boot.h.image_start, boot.h.image_end);
  load(boot.h.arguments_start, boot.h.memory_end);

  program_break = boot.h.image_end;
  start_ticks = __builtin_ia32_rdtsc();
  enter_program(boot.h.entry, boot.h.stack_pointer);
}

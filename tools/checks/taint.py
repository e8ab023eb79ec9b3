"""Follows secrets through x86-64 machine code, along every path, without running it.

Every vector register is secret, and so is all memory but constants and spilled public values.
A function's arguments are public: they are pointers. Calls are followed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from tools.dev.disassembly import Instruction

# The public registers and stack slots, and "flags" if they are. "*di" says that di points to a
# table of public words.
State = frozenset[str]

ARGUMENTS: State = frozenset({"di", "si", "dx", "cx", "8", "9", "sp"})
CALLEE_SAVED: State = frozenset({"bx", "bp", "sp", "12", "13", "14", "15"})

STORE_SIZES = {"%xmm": 16, "%ymm": 32, "%zmm": 64}
COMPARES = re.compile(r"cmp[bwlq]|test|bt[wlq]|kortest|ktest|vptest|vtestp|vu?comis")
SETS_FLAGS = re.compile(r"(add|sub|and|or|xor|neg|inc|dec)[bwlq]$")
KEEPS_FLAGS = re.compile(r"v|k|mov|lea|set|cmov|not")
READS_FLAGS = re.compile(r"set|cmov|adc|adox|sbb|rc[lr]")
OVERWRITES = re.compile(r"v|k|mov|lea")
IMPLICIT_OPERANDS = re.compile(r"i?mul[bwlq] [^,]*$|mulx|xchg|xadd|cmpxchg|c[lq]t[do]|loop|j.cxz")


def register(name: str) -> str:
    """One name for all widths of a register: "ax" for al to rax, "8" for r8b to r8."""
    if numbered := re.fullmatch(r"r(\d+)[bwd]?", name):
        return numbered[1]
    return re.sub(r"^([abcd])[lh]$", r"\1x", re.sub(r"^[re]|(?<=..)l$", "", name))


def registers(text: str) -> set[str]:
    return {register(name) for name in re.findall(r"%(\w+)", text)} - {"ip"}


def forget_slots(public: set[str], store: str, size: int) -> None:
    """Drop the stack slots that a store overlaps."""
    slot = r"(-?0x[0-9a-f]+)?\((%r[sb]p)\)"
    if written := re.match(slot, store):
        start = int(written[1] or "0", 16)
        for name in list(public):
            known = re.fullmatch(slot, name)
            if known and known[2] == written[2] and -8 < int(known[1] or "0", 16) - start < size:
                public.remove(name)


class Analysis:
    """Collects in `faults` each jump, address or division that a secret could reach."""

    def __init__(self, code: Mapping[int, Instruction]) -> None:
        self.code = code
        self.faults: set[tuple[str, Instruction]] = set()
        self.reached: set[Instruction] = set()
        self.returns: dict[tuple[int, State], State] = {}

    def call(self, entry: int, arguments: State = ARGUMENTS) -> State:
        """Analyse a function to a fixed point, and return the registers that it leaves public."""
        if (entry, arguments) not in self.returns:
            states = {entry: arguments}
            pending = [entry]
            result: State | None = None
            while pending:
                instruction = self.code[pending.pop()]
                self.reached.add(instruction)
                after = self.step(instruction, states[instruction.address])
                if instruction.text.startswith("ret"):
                    result = after if result is None else result & after
                for address in self.successors(instruction):
                    merged = states.get(address, after) & after
                    if states.get(address) != merged:
                        states[address] = merged
                        pending.append(address)
            self.returns[entry, arguments] = result or frozenset()
        return self.returns[entry, arguments]

    @staticmethod
    def successors(instruction: Instruction) -> Iterable[int]:
        if jump := re.fullmatch(r"j\w+ (0x[0-9a-f]+)", instruction.text):
            yield int(jump[1], 16)
        if not re.match(r"ret|jmp|ud2", instruction.text):
            yield instruction.address + len(instruction.encoding)

    def step(self, instruction: Instruction, state: State) -> State:
        name, _, rest = instruction.text.partition(" ")
        if "nop" in instruction.text or name in ("vzeroupper", "endbr64", "cltq", "retq"):
            return state
        if kind := self.fault(name, rest, state):
            self.faults.add((kind, instruction))
        if name == "callq" and "*" not in rest:
            own = frozenset(i for i in state if "%" in i or i.lstrip("*") in CALLEE_SAVED)
            returned = self.call(int(rest, 16), frozenset(i for i in state if "%" not in i))
            return own | {item for item in returned - CALLEE_SAVED if "%" not in item}
        if name.startswith(("j", "rep", "call", "leave")):
            return state
        operands = re.split(r", (?![^(]*\))", rest)
        if name in ("pushq", "popq"):  # A push and its pop name the same register.
            operands = [rest, f"(pushed {rest})"][:: 1 if name == "pushq" else -1]
            name = "movq"
        return self.flow(name, operands, state)

    @staticmethod
    def fault(name: str, rest: str, state: State) -> str | None:
        addresses = "" if name.startswith("lea") else " ".join(re.findall(r"\(.*?\)", rest))
        if re.match(r"i?div|vdiv|vsqrt", name):
            return "division"
        if "*" in rest or IMPLICIT_OPERANDS.match(f"{name} {rest}"):
            return "instruction that this check cannot follow"
        if name.startswith("j") and name != "jmp" and "flags" not in state:
            return "jump"
        if name.startswith("rep"):
            addresses += " %rcx"
        if addresses:
            addresses += " ".join(re.findall(r"\{%k\d\}", rest))  # A mask selects addresses too.
        return None if registers(addresses) <= state else "address"

    @staticmethod
    def flow(name: str, operands: list[str], state: State) -> State:
        def tables(operand: str) -> set[str]:
            return {f"*{name}" for name in registers(operand)} & state

        def is_public(operand: str) -> bool:
            if "(" in operand and not name.startswith("lea"):
                return operand in state or "%rip" in operand or bool(tables(operand))
            return registers(operand) <= state

        *sources, target = operands
        narrow = re.fullmatch(r"%([abcd][lh]|..l|r\d+[bw]|[abcd]x|[sd]i|bp)", target)
        clean = all(map(is_public, sources if OVERWRITES.match(name) and not narrow else operands))
        clean |= (
            name.startswith(("xor", "kxor", "kxnor")) and len(set(operands)) == 1 and not narrow
        )
        clean &= "flags" in state or not READS_FLAGS.match(name)

        public = set(state)
        if COMPARES.match(name):
            clean, written = all(map(is_public, operands)), {"flags"}
        elif "(" in target:
            sizes = [size for kind, size in STORE_SIZES.items() if kind in " ".join(sources)]
            forget_slots(public, target, max(sizes, default=8))
            written = {target} if re.search(r"\(%r[sb]p\)|pushed", target) else set()
        else:
            written = {item for item in registers(target.split(" ")[0]) if "mm" not in item}
        public -= {f"*{item}" for item in written}
        if name == "movq" and "(" not in "".join(operands) and tables(sources[0]):
            public |= {f"*{item}" for item in written}
        if SETS_FLAGS.match(name) or not (clean or KEEPS_FLAGS.match(name)):
            written.add("flags")
        return frozenset(public | written if clean else public - written)

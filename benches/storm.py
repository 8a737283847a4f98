"""Times Storm on the best reply to "hold at 20" in Pig: `pip install stormpy==2.0.0`, and run this."""

import tempfile
import time

import stormpy

ROLLS = " + ".join(f"1/6:(risked'=min(risked+{pips},100-mover))" for pips in range(2, 7))
PASS = "(mover'=other)&(risked'=0)&(rival'=!rival)"
MODEL = f"""mdp
formula on = mover+risked<100;
module pig
  mover : [0..100] init 0; other : [0..100] init 0; risked : [0..100] init 0; rival : bool init false;
  [roll] on & (!rival | risked<20) -> 1/6:{PASS}&(other'=mover) + {ROLLS};
  [hold] on & (!rival | risked>=20) -> {PASS}&(other'=mover+risked);
  [over] !on -> true;
endmodule
label "won" = !on & !rival;
"""
METHODS = [
    "topological",
    "value_iteration",
    "optimistic_value_iteration",
    "interval_iteration",
    "sound_value_iteration",
]

with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
    file.write(MODEL)
    file.flush()
    program = stormpy.parse_prism_program(file.name)
questions = stormpy.parse_properties('Pmax=? [F "won"]', program)
started = time.perf_counter()
model = stormpy.build_model(program, questions)
print(f"building {model.nr_states} states: {time.perf_counter() - started:.2f} s")
for method in METHODS:
    settings = stormpy.Environment()
    settings.solver().force_soundness = method != "value_iteration"
    settings.solver().min_max().method = getattr(stormpy.environments.MinMaxMethod, method.upper())
    started = time.perf_counter()
    result = stormpy.model_checking(model, questions[0], environment=settings)
    print(f"{method}: {result.get_value(model.initial_states[0]):.7f} in {time.perf_counter() - started:.2f} s")

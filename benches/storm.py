"""Times Storm on three games of the `chance` benchmark: `pip install stormpy==2.0.0`, and run this."""

import tempfile
import time

import stormpy

ROLLS = " + ".join(f"1/6:(risked'=min(risked+{pips},100-mover))" for pips in range(2, 7))
PASS = "(mover'=other)&(risked'=0)&(rival'=!rival)"
AGAINST_TWENTY = f"""mdp
formula on = mover+risked<100;
module pig
  mover : [0..100] init 0; other : [0..100] init 0; risked : [0..100] init 0; rival : bool init false;
  [roll] on & (!rival | risked<20) -> 1/6:{PASS}&(other'=mover) + {ROLLS};
  [hold] on & (!rival | risked>=20) -> {PASS}&(other'=mover+risked);
  [over] !on -> true;
endmodule
label "goal" = !on & !rival;
"""

WALK = """mdp
formula inside = x>0 & x<100 & y>0 & y<100;
module walk
  x : [0..100] init 50; y : [0..100] init 50;
  [] inside -> 1/4:(x'=x+1) + 1/4:(x'=x-1) + 1/4:(y'=y+1) + 1/4:(y'=y-1);
  [] !inside -> true;
endmodule
label "goal" = x=100;
"""

# A process is about to toss (0), lower (1), raise (2) or look (3), or has decided on tails (4) or heads (5).
SHARED_COIN = """mdp
global counter : [-20..20] init 0;
module first
  a : [0..5] init 0;
  [] a=0 -> 1/2:(a'=1) + 1/2:(a'=2);
  [] a=1 & counter>-20 -> (a'=3)&(counter'=counter-1);
  [] a=2 & counter<20 -> (a'=3)&(counter'=counter+1);
  [] a=3 -> (a'=counter<=-16 ? 4 : counter>=16 ? 5 : 0);
endmodule
module second = first [a=b] endmodule
module third = first [a=c] endmodule
module fourth = first [a=d] endmodule
label "goal" = a=5 & b=5 & c=5 & d=5;
"""

METHODS = [
    "topological",
    "optimistic_value_iteration",
    "interval_iteration",
    "sound_value_iteration",
]


def measure(name: str, source: str, aim: str) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
        file.write(source)
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    questions = stormpy.parse_properties(f'P{aim}=? [F "goal"]', program)
    started = time.perf_counter()
    model = stormpy.build_model(program, questions)
    print(f"{name}: building {model.nr_states} states: {time.perf_counter() - started:.2f} s")
    # Policy iteration does not end on a game with choices and so many ties.
    for method in METHODS + ["policy_iteration"] * (name == "walk"):
        settings = stormpy.Environment()
        settings.solver().force_soundness = True
        settings.solver().min_max().method = getattr(stormpy.environments.MinMaxMethod, method.upper())
        started = time.perf_counter()
        result = stormpy.model_checking(model, questions[0], environment=settings)
        print(f"  {method}: {result.get_value(model.initial_states[0]):.7f} in {time.perf_counter() - started:.2f} s")


measure("walk", WALK, "max")
measure("shared_coin", SHARED_COIN, "min")
measure("against_twenty", AGAINST_TWENTY, "max")

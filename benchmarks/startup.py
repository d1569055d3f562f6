"""The first graph answer in a new home, with the jars cached, and the whole process for a second one."""

from statistics import median

from benchmarks.harness import command, new_home

ASK = ["ask", "It rained.", "-c", "The road was wet.", "-c", "The phone rang.", "--effect", "--scorer", "graph"]

if __name__ == "__main__":
    with new_home() as home:
        print(f"first answer: {command(home, *ASK)[0]:.1f} s")
        times = [command(home, *ASK)[0] for _ in range(9)]
        print(f"second answer: {times[0]:.2f} s; median of nine {median(times):.2f} s, at most {max(times):.2f} s")

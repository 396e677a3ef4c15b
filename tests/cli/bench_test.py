import csv
import io
import json
import os
import re
import signal
from html.parser import HTMLParser

from program import ProgramTest

QUICK = "bench --backend cpu --time 0.01"
ONE = QUICK + " --solver simd -n 500"
FAULTY = os.environ["NBODY_FAULTY"]


class Bench(ProgramTest):
    def test_times_every_combination_of_the_lists(self):
        report = self.json(QUICK, "--solver simd,serial --precision single,double -n 33,1k")
        self.assertGreater(report["machine"]["cpu"]["threads"], 0)
        self.assertEqual(
            [(r["bodies"], r["precision"], r["solver"]) for r in report["results"]],
            [
                (n, p, s)
                for n in (33, 1000)
                for p in ("single", "double")
                for s in ("serial", "simd")
            ],
        )
        for result in report["results"]:
            step, error = result["step_ms"], result["force_error"]
            self.assertTrue(result["verified"])
            self.assertTrue(0 < step["min"] <= step["median"] <= step["max"])
            self.assertTrue(0 <= error["median"] <= error["p99"] <= error["max"])
            self.assertLess(error["p99"], 1e-4 if result["precision"] == "single" else 1e-10)
            self.assertGreater(result["phases_ms"]["force"], 0)
            self.assertEqual((result["softening"], result["integrator"]), (0.01, "leapfrog"))
            self.assertIsNone(result["watts"])
            rate = result["bodies"] ** 2 / step["median"] * 1000
            self.assertAlmostEqual(result["interactions_per_second"] / rate, 1, 12)

    def test_a_planted_fault_shows_no_speed_and_gives_status_1(self):
        self.assertTrue(self.json(ONE, program=FAULTY)["results"][0]["verified"])
        for fault in ["1.1", "nan", "inf"]:
            self.env["NBODY_FAULT"] = fault
            failing = {"program": FAULTY, "status": 1, "naming": "wrong forces"}
            words = ONE + " --precision double"
            result = json.loads(self.refused(words, "--json", **failing).stdout)["results"][0]
            self.assertFalse(result["verified"])
            for key in ["step_ms", "phases_ms", "interactions_per_second"]:
                self.assertIsNone(result[key])
            self.assertRegex(self.refused(words, **failing).stdout, r"cpu simd( +-){5} +\S+ +NO")
            for mode in ["-compare", "-benchmark"]:
                out = self.refused(mode, "-cpu -fp64 -numbodies=500", **failing).stdout
                self.assertNotRegex(out, "OK|billion")

    def test_a_planted_fault_in_single_precision_is_a_failure_and_not_a_skip(self):
        failing = {"program": FAULTY, "status": 1, "naming": "wrong forces"}
        for fault in ["1.1", "nan"]:
            self.env["NBODY_FAULT"] = fault
            report = json.loads(self.refused(QUICK, "-n 500 --json", **failing).stdout)
            self.assertEqual(report["skipped"], [])
            self.assertGreater(len(report["results"]), 1)
            for result in report["results"]:
                self.assertFalse(result["verified"])
                self.assertIsNone(result["step_ms"])
            for mode in ["-compare", "-benchmark"]:
                out = self.refused(mode, "-cpu -numbodies=500", **failing).stdout
                self.assertNotRegex(out, "OK|billion")

    def test_says_what_it_skips(self):
        report = self.json(QUICK, "--solver serial,simd -n 64,100k --max-step 0.001")
        self.assertEqual([r["bodies"] for r in report["results"]], [64, 64])
        self.assertEqual([s["solver"] for s in report["skipped"]], ["serial", "simd"])
        self.assertIn("would take", report["skipped"][0]["reason"])

    def test_a_size_that_does_not_fit_costs_no_other_result(self):
        if self.json("info")["cpu"]["memory_bytes"] > 6e10:
            self.skipTest("a billion bodies fit this machine")
        report = self.json(QUICK, "--solver simd -n 64,1e9", status=1)
        self.assertEqual([r["bodies"] for r in report["results"]], [64])
        self.assertIn("memory", report["skipped"][0]["reason"])
        self.refused(QUICK, "-n 1e9", status=3, naming="memory")

    def test_sweep_starts_at_two_bodies(self):
        report = self.json(QUICK, "--sweep --solver simd --max-step 0.001")
        sizes = [r["bodies"] for r in report["results"] + report["skipped"]]
        powers = [*range(1, 19), *([20, 22] if self.has_cuda() else [])]
        self.assertEqual(sorted(sizes), [2**k for k in powers])
        self.assertEqual(report["results"][0]["bodies"], 2)

    def test_a_table_of_another_kind_is_kept(self):
        self.write("a.csv", "measured,1")
        for _ in range(2):
            self.nbody(ONE, "-o a.csv")
        self.assertEqual(self.files(), ["a.csv", "a.csv.bak"])
        self.assertEqual(self.read("a.csv.bak"), b"measured,1")

    def test_takes_any_source(self):
        self.nbody("convert galaxy -n 400 -o a.hdf5")
        result = self.json(QUICK, "a.hdf5 --solver auto --softening 0.3")["results"][0]
        self.assertEqual((result["bodies"], result["softening"]), (400, 0.3))
        self.assertTrue(result["verified"])

    def test_bad_usage_is_refused_before_measuring(self):
        self.write("old.json", "[1, 2")
        for words, cause in [
            ("--solver simd,magic", "magic"),
            ("--solver tiled", "--backend cuda"),
            ("--precision half", "half"),
            ("-n 10,,20", "--bodies"),
            ("--sweep -n 10", "--sweep"),
            ("--soak forever", "--soak"),
            ("--json --csv", "--csv"),
            ("--report none/a.html", "none/a.html"),
            ("-o a.txt", "a.txt"),
            ("--baseline old.json", "old.json"),
            ("--baseline none.json", "none.json"),
        ]:
            with self.subTest(words):
                self.refused("bench --backend cpu --time 1h", words, naming=cause)

    def test_baseline_fails_a_slowdown_and_refuses_unlike_work(self):
        old = self.json(ONE)
        for name, median in [("slow.json", 1e6), ("fast.json", 1e-9)]:
            old["results"][0]["step_ms"]["median"] = median
            self.write(name, json.dumps(old))
        self.nbody(ONE, "--baseline slow.json")
        self.refused(ONE, "--baseline fast.json", status=1, naming="slower than the baseline")
        for change in ["--softening 0.02", "--unequal-masses", "-n 501", "galaxy", "--seed 7"]:
            self.refused(ONE, "--baseline slow.json", change, naming="unlike work")

    def test_min_rate_fails_a_slow_device(self):
        self.nbody(ONE, "--min-rate 1e-9")
        self.refused(ONE, "--min-rate 1e9", status=1, naming="below")

    def test_soak_repeats_its_bits(self):
        # Other tests share the machine, so a sagging rate is no fault here.
        out, _ = self.start(ONE, "--soak 0.3s --json").communicate()
        report = json.loads(out)
        self.assertEqual([f for f in report["failures"] if "sagged" not in f], [])
        soak = report["results"][0]["soak"]
        self.assertGreaterEqual(soak["seconds"], 0.3)
        self.assertGreater(len(soak["step_ms"]), 1)

    def test_ctrl_c_prints_what_is_finished(self):
        process = self.start(ONE, "--soak 1h --json")

        def catches_sigint():
            with open(f"/proc/{process.pid}/status") as status:
                return int(re.search(r"SigCgt:\s*(\w+)", status.read())[1], 16) & 2

        self.wait_for(catches_sigint, process)
        process.send_signal(signal.SIGINT)
        report = json.loads(self.finish(process, status=1).stdout)
        self.assertEqual((report["results"], report["failures"]), ([], ["it was interrupted"]))

    def test_csv_json_and_the_page_tell_the_same(self):
        out = self.nbody(QUICK, "--solver simd -n 100,400 --csv -o a.json --report a.html").stdout
        results = json.loads(self.read("a.json"))["results"]
        rows = list(csv.DictReader(io.StringIO(out)))
        self.assertEqual(
            [float(r["step_ms"]) for r in rows], [r["step_ms"]["median"] for r in results]
        )
        self.assertEqual((rows[0]["watts"], rows[0]["verified"]), ("", "true"))

        tags, links = [], []

        class Page(HTMLParser):
            def handle_starttag(self, tag, attributes):
                tags.append(tag)
                links.extend(value for name, value in attributes if name in ("src", "href"))

        Page().feed(self.read("a.html").decode())
        self.assertGreaterEqual(tags.count("svg"), 3)
        self.assertNotIn("script", tags)
        self.assertEqual(links, ["data:,"])


class Sample(ProgramTest):
    def check_benchmark(self, words, bodies, steps, precision, flops):
        lines = self.nbody(words).stdout.splitlines()
        self.assertIn("conventional counts", lines[-4])
        figure = r"(\d+\.\d{3})"
        patterns = [
            f"{bodies} bodies, total time for {steps} iterations: {figure} ms",
            f"= {figure} billion interactions per second",
            f"= {figure} {precision}-precision GFLOP/s at {flops} flops per interaction",
        ]
        ms, rate, gflops = (
            float(re.fullmatch(p, line)[1]) for p, line in zip(patterns, lines[-3:], strict=True)
        )
        self.assertAlmostEqual(rate, bodies**2 * steps / ms / 1e6, delta=0.001 + rate * 0.001 / ms)
        self.assertAlmostEqual(gflops, flops * rate, delta=0.001 * flops)

    def test_benchmark_ends_with_the_samples_lines(self):
        self.check_benchmark("-benchmark -cpu", 4096, 10, "single", 20)
        self.check_benchmark(
            "--CPU -gpu --Benchmark -numBodies=1001 -i=3 -FP64", 1001, 3, "double", 30
        )
        self.check_benchmark(
            "-cpu -hostmem -numdevices=1 -benchmark -numbodies=2k", 2000, 10, "single", 20
        )

    def test_a_long_benchmark_of_few_bodies_does_not_end_with_their_flying_apart(self):
        self.check_benchmark("-benchmark -cpu -numbodies=64 -i=1000000", 64, 1000000, "single", 20)

    def test_benchmark_on_cuda(self):
        self.require_cuda()
        bodies = 1024 * self.json("info")["gpus"][0]["multiprocessors"]
        self.check_benchmark("-gpu -benchmark", bodies, 10, "single", 20)
        self.check_benchmark("-benchmark -blockSize=128 -numbodies=999", 999, 10, "single", 20)
        self.assertEqual(self.nbody("-compare").stdout.splitlines()[-1], "  OK")

    def test_compare_checks_every_body_of_a_file(self):
        self.nbody("convert plummer -n 5000 -o Stars.tipsy")
        out = self.nbody("-compare -cpu -tipsy=Stars.tipsy").stdout
        self.assertIn("5000 bodies", out)
        self.assertEqual(out.splitlines()[-1], "  OK")

    def test_never_exits_0_after_an_error(self):
        for words, cause in [
            ("-numbodies=0", "-numbodies"),
            ("-numbodies=many", "many"),
            ("-numbodies 100", "-numbodies=N"),
            ("-i=0", "-i"),
            ("-turbo", "-turbo"),
            ("-tipsy=none.tipsy", "none.tipsy"),
        ]:
            self.refused("-benchmark -cpu", words, naming=cause)
        cause = "200 GPUs are asked for" if self.has_cuda() else "-cpu chooses the CPU"
        self.refused("-benchmark -numdevices=200", status=3, naming=cause)

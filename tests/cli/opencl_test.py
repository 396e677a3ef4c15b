from program import ROOT, ProgramTest

STARTER = (ROOT / "assets/kernels/starter.cl").read_text()
RACE = "bench -n 1000 --time 0.05 --backend opencl --solver tiled --kernel mine.cl"


class OpenCl(ProgramTest):
    def require_a_device(self):
        if not self.json("info")["opencl_devices"]:
            self.skipTest("there is no OpenCL device")

    def test_a_kernel_joins_the_ladder_with_its_copies_timed_apart(self):
        self.require_a_device()
        self.write("mine.cl", STARTER)
        results = self.json(RACE)["results"]
        self.assertEqual([result["solver"] for result in results], ["tiled", "custom"])
        for result in results:
            self.assertTrue(result["verified"])
            for phase in ("upload", "force", "download"):
                self.assertGreater(result["phases_ms"][phase], 0)

    def test_a_faulty_kernel_gets_no_time(self):
        self.require_a_device()
        self.write("mine.cl", STARTER.replace("j < end", "j < end / 2"))
        self.refused(RACE, naming="wrong forces", status=1)
        self.write("mine.cl", "\n\nnonsense\n")
        self.refused(RACE, naming="mine.cl:3:", status=1)
        self.refused("run plummer -n 300 --steps 1 --kernel mine.cl", naming="mine.cl:3:")

    def test_with_no_driver_everything_else_works(self):
        self.env["OCL_ICD_VENDORS"] = str(self.folder)
        self.assertEqual(self.json("info")["opencl_devices"], [])
        self.assertEqual(self.json("run plummer -n 300 --steps 2")["steps"], 2)
        self.refused("run plummer -n 300 --steps 2 --backend opencl", naming="OpenCL", status=3)

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# What counts as a test, and the tools and substitutions that a test may use.

import os

import lit.formats

if not hasattr(config, "lbox_build"):
    lit_config.fatal("run the tests with bin/lbox-lit from the build folder")

config.name = "LatticeBox"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".s", ".S", ".ll", ".mir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.lbox_src, "test")
config.test_exec_root = os.path.join(config.lbox_build, "test")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.lbox_build, "bin"),
        config.llvm_tools,
        config.environment["PATH"],
    ]
)

# lit applies these before its own, so %src is not taken for %s.
config.substitutions += [
    ("%build", config.lbox_build),
    ("%src", config.lbox_src),
    ("%upstream", os.path.join(config.lbox_build, "upstream")),
]

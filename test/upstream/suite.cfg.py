# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Stands in for the lit configuration of LLVM and of lld, so that their tests
# run where they were unpacked, on our tools. With --param stock, on Debian's.

import os

import lit.formats

# The site configuration names the project: llvm or lld.
config.name = config.project.upper()
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".mir", ".s", ".test", ".txt"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.llvm_source, config.project, "test")
config.test_exec_root = os.path.join(
    config.lbox_build, "test", "upstream", config.project
)

config.targets = {"RISCV"}
config.available_features |= {"riscv", "riscv-registered-target"}

tools = [config.llvm_tools, config.environment["PATH"]]
if "stock" not in lit_config.params:
    ours = os.path.join(config.lbox_build, "bin")
    tools.insert(0, ours)
    # Debian's would be found instead, and would pass.
    for tool in ("ld.lld", "llc", "llvm-mc", "llvm-objdump", "opt"):
        if not os.path.exists(os.path.join(ours, tool)):
            lit_config.fatal(f"{ours} has no {tool}; build it first")
config.environment["PATH"] = os.pathsep.join(tools)

# lld's tests expect a fixed version string and a full clean-up on exit.
config.environment["LLD_VERSION"] = "LLD 1.0"
config.environment["LLD_IN_TEST"] = "1"

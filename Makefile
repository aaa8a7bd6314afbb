# `make help` lists the targets. Each part of the build has its own file in mk/.
BUILD ?= build
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

# The others name what these two build.
include mk/build.mk mk/unit.mk
include $(filter-out mk/build.mk mk/unit.mk,$(sort $(wildcard mk/*.mk)))

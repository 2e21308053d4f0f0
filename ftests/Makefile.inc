fortran_scripts = ftests/module.sh ftests/include.sh ftests/namelist.sh ftests/mpi.sh \
  ftests/example.sh ftests/wrappers.sh
TESTS += $(fortran_scripts)
EXTRA_DIST += $(fortran_scripts) ftests/wrapped_program.F90

if HAVE_FORTRAN
fortran_libs = libgptlf.la libgptl.la
checks_object = ftests/checks.$(OBJEXT)

check_PROGRAMS += ftests/module_program ftests/include_program ftests/namelist_program
ftests_module_program_SOURCES = ftests/module_program.f90 ftests/checks.f90 ftests/allocations.c
ftests_module_program_LDADD = $(fortran_libs)
ftests_namelist_program_SOURCES = ftests/namelist_program.f90 ftests/checks.f90
ftests_namelist_program_LDADD = $(fortran_libs)
ftests/module_program.$(OBJEXT) ftests/namelist_program.$(OBJEXT): $(checks_object) $(module_object)

ftests_include_program_SOURCES = ftests/include_program.f90
ftests_include_program_LDADD = $(fortran_libs)
ftests/include_program.$(OBJEXT): gptl.inc
endif

if HAVE_MPI_FORTRAN
check_PROGRAMS += ftests/mpi_program
ftests_mpi_program_SOURCES = ftests/mpi_program.f90 ftests/checks.f90
ftests_mpi_program_LDADD = $(fortran_libs) $(MPI_FCLIBS)
ftests/mpi_program.$(OBJEXT): $(checks_object) $(module_object)
endif

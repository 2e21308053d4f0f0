! The climate dialect, as gptl.h explains it. For fixed and free form.
! A handle is an integer(8).
      integer, parameter :: GPTLsync_mpi = 0
      integer, parameter :: GPTLwall = 1
      integer, parameter :: GPTLcpu = 2
      integer, parameter :: GPTLabort_on_error = 3
      integer, parameter :: GPTLoverhead = 4
      integer, parameter :: GPTLdepthlimit = 5
      integer, parameter :: GPTLverbose = 6
      integer, parameter :: GPTLnarrowprint = 7
      integer, parameter :: GPTLpercent = 9
      integer, parameter :: GPTLpersec = 10
      integer, parameter :: GPTLmultiplex = 11
      integer, parameter :: GPTLdopr_preamble = 12
      integer, parameter :: GPTLdopr_threadsort = 13
      integer, parameter :: GPTLdopr_multparent = 14
      integer, parameter :: GPTLdopr_collision = 15
      integer, parameter :: GPTLprint_method = 16
      integer, parameter :: GPTLprofile_ovhd = 27
      integer, parameter :: GPTLdopr_quotes = 28
      integer, parameter :: GPTLprint_mode = 50
      integer, parameter :: GPTLtablesize = 51
      integer, parameter :: GPTLmaxthreads = 52
      integer, parameter :: GPTL_IPC = 17
      integer, parameter :: GPTL_CI = 18
      integer, parameter :: GPTL_FPC = 19
      integer, parameter :: GPTL_FPI = 20
      integer, parameter :: GPTL_LSTPI = 21
      integer, parameter :: GPTL_DCMRT = 22
      integer, parameter :: GPTL_LSTPDCM = 23
      integer, parameter :: GPTL_L2MRT = 24
      integer, parameter :: GPTL_LSTPL2M = 25
      integer, parameter :: GPTL_L3MRT = 26
      integer, parameter :: GPTLgettimeofday = 1
      integer, parameter :: GPTLnanotime = 2
      integer, parameter :: GPTLread_real_time = 3
      integer, parameter :: GPTLmpiwtime = 4
      integer, parameter :: GPTLclockgettime = 5
      integer, parameter :: GPTLpapitime = 6
      integer, parameter :: GPTLfirst_parent = 1
      integer, parameter :: GPTLlast_parent = 2
      integer, parameter :: GPTLmost_frequent = 3
      integer, parameter :: GPTLfull_tree = 4
      integer, parameter :: GPTLprint_write = 1
      integer, parameter :: GPTLprint_append = 2

      integer, external :: gptl_papilibraryinit
      integer, external :: gptlbarrier
      integer, external :: gptldisable
      integer, external :: gptlenable
      integer, external :: gptlevent_code_to_name
      integer, external :: gptlevent_name_to_code
      integer, external :: gptlfinalize
      integer, external :: gptlget_eventvalue
      integer, external :: gptlget_memusage
      integer, external :: gptlget_nregions
      integer, external :: gptlget_regionname
      integer, external :: gptlget_wallclock
      integer, external :: gptlinitialize
      integer, external :: gptlis_initialized
      integer, external :: gptlpr
      integer, external :: gptlpr_file
      integer, external :: gptlpr_query_append
      integer, external :: gptlpr_query_write
      integer, external :: gptlpr_set_append
      integer, external :: gptlpr_set_write
      integer, external :: gptlpr_summary
      integer, external :: gptlpr_summary_file
      integer, external :: gptlprefix_set
      integer, external :: gptlprefix_unset
      integer, external :: gptlprint_memusage
      integer, external :: gptlprint_mode_query
      integer, external :: gptlprint_mode_set
      integer, external :: gptlquery
      integer, external :: gptlquerycounters
      integer, external :: gptlreset
      integer, external :: gptlsetoption
      integer, external :: gptlsetutr
      integer, external :: gptlstamp
      integer, external :: gptlstart
      integer, external :: gptlstart_handle
      integer, external :: gptlstartstop_vals
      integer, external :: gptlstep
      integer, external :: gptlstop
      integer, external :: gptlstop_handle

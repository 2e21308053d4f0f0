! The functions of gptlmpi.h. This file suits fixed and free form.
      integer, external :: gptlbarrier
      integer, external :: gptlpr_summary
      integer, external :: gptlpr_summary_file
      integer, external :: gptlpr_summary_profile

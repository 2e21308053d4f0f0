/* Stands in for Nsight: prints the ranges that are pushed and popped. */
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>
#include <string.h>

static const char *create_domain(const char *name)
{
    return strdup(name);
}

static int push_in(const char *domain, const nvtxEventAttributes_t *attributes)
{
    return printf("%s:%s(", domain, attributes->message.ascii);
}

static int push(const char *text)
{
    return printf("%s(", text);
}

static int pop(void)
{
    return printf(")");
}

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table);

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table)
{
    const NvtxExportTableCallbacks *callbacks = get_table(NVTX_ETID_CALLBACKS);
    NvtxFunctionTable table = NULL;
    callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, NULL);
    *table[NVTX_CBID_CORE_RangePushA] = (NvtxFunctionPointer)push;
    *table[NVTX_CBID_CORE_RangePop] = (NvtxFunctionPointer)pop;
    callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, NULL);
    *table[NVTX_CBID_CORE2_DomainCreateA] = (NvtxFunctionPointer)create_domain;
    *table[NVTX_CBID_CORE2_DomainRangePushEx] = (NvtxFunctionPointer)push_in;
    *table[NVTX_CBID_CORE2_DomainRangePop] = (NvtxFunctionPointer)pop;
    return 1;
}

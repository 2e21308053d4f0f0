# shellcheck shell=bash
# This script completes gptl's arguments in Bash. The options come from the command's own help.
_gptl() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word != = ]] || word=
    if ((COMP_CWORD == 1)); then
        choices='run report top diff scale history --help --version'
    elif [[ $word == -* && " ${COMP_WORDS[*]:1:COMP_CWORD-1} " != *' -- '* ]]; then
        choices=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
    else
        case ${COMP_WORDS[1]}:$previous in
        report:-f | report:--format) choices='text csv json folded speedscope hatchet html' ;;
        report:--view) choices='tree flat callers findings hotspots sites ranks health threads efficiency gpus gpu_idle' ;;
        report:-s | report:--sort) choices='time self calls imbalance name start' ;;
        diff:-f | diff:--format | scale:-f | scale:--format) choices='text csv json markdown' ;;
        history:-f | history:--format) choices='text csv json markdown html' ;;
        run:-e | run:--events) choices='ipc cache branch flops memory thread_cpu_time' ;;
        esac
    fi
    COMPREPLY=()
    [[ -z $choices ]] || mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o bashdefault -o default -F _gptl gptl
